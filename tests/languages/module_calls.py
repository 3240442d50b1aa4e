"""Each way that values cross between Python and the library."""
import ctypes
import dataclasses
import gc
import importlib
import os
import pickle
import re
import sys
import unittest
from array import array
from concurrent.futures import ThreadPoolExecutor

import fireflame as ffl

CHUNK = ffl.SpreadBox(size=(16, 16, 16))
ORANGE = bytes([240, 112, 24, 255])
HAY = ffl.spread_cell_preset(ffl.PRESET_HAY)
TYPES = [ffl.BlockType(), ffl.BlockType(fuel=ffl.PRESET_HAY),
         ffl.BlockType(flame=ffl.FLAME_FIRE, tile=ffl.TileDesc(image=ffl.Image(ORANGE, 1, 1)))]
TORCH = ffl.NodeDef("torchlike", 12, [ffl.TileDef("torch.png^[opacity:255")], name="default:torch")


def art(frames=1, **animation):
    return ffl.MaterialDesc(ffl.Image(ORANGE * 4 * frames, 2, 2 * frames), **animation)


def burning_hay(box=CHUNK, **desc):
    spread = ffl.spread_create(ffl.SpreadDesc(rules=ffl.SpreadRules(nodes_a_minute=300), **desc))
    ffl.spread_load(spread, ffl.SpreadLoadDesc(box, [HAY]))
    ffl.spread_ignite(spread, [size // 2 for size in box.size])
    ffl.spread_step(spread, 60)
    return spread


def torch_tile():
    colors = {5: [255, 170, 40, 255], 6: [255, 230, 90, 255], 7: [255, 250, 200, 255]}
    rows = [bytes(28) + 2 * bytes(colors.get(y, [110, 75, 35, 255 * (y > 7)])) + bytes(28) for y in range(16)]
    return ffl.TileDesc(TORCH, image=ffl.Image(b"".join(rows), 16, 16))


class Errors(unittest.TestCase):
    def test_an_error_carries_its_result_and_cause(self):
        with ffl.spread_create() as spread, self.assertRaises(ffl.Error) as caught:
            ffl.spread_ignite(spread, (1, 2, 77))
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertIs(error.result, ffl.ERROR_NOT_LOADED)
        self.assertIn("77", error.cause)
        self.assertEqual(str(error), f"ffl_spread_ignite: FFL_ERROR_NOT_LOADED: {error.cause}")

    def test_a_call_with_no_object_has_a_cause_too(self):
        with self.assertRaises(ffl.Error) as caught:
            ffl.spread_save_get_info(b"nonsense")
        self.assertIs(caught.exception.result, ffl.ERROR_CORRUPT)
        self.assertTrue(caught.exception.cause)

    def test_the_hosts_log_outlives_its_desc_and_hears_the_cause(self):
        heard = []
        with ffl.world_create(ffl.WorldDesc(ffl.Hooks(log=lambda *said: heard.append(said)))) as world:
            gc.collect()
            with self.assertRaises(ffl.Error) as caught:
                ffl.fire_remove(world, ffl.Fire(5))
        self.assertEqual(heard, [(ffl.ERROR_STALE_HANDLE, caught.exception.cause)])

    def test_a_warning_goes_to_logging(self):
        with ffl.game_create(ffl.GameDesc(TYPES)) as game:
            ffl.game_load_chunk(game, ffl.ChunkDesc(CHUNK, fill=1))
            ffl.game_ignite(game, (8, 8, 8))
            for second in range(60):
                ffl.game_update(game, second)
            save = ffl.game_save(game, CHUNK)
            ffl.game_load_chunk(game, ffl.ChunkDesc(CHUNK, fill=1))
            with self.assertLogs("fireflame", "WARNING"):
                ffl.game_restore(game, save)

    def test_an_exception_in_a_callback_comes_out_of_the_call(self):
        with ffl.world_create() as world, self.assertRaises(ZeroDivisionError):
            ffl.renderer_create(world, ffl.RendererDesc(lambda name: 1 // 0))

    def test_a_misspelt_field(self):
        self.assertRaises(TypeError, ffl.FireDesc, positon=(0, 0, 0))
        self.assertRaises(AttributeError, setattr, ffl.FireDesc().shape, "widht", 1)

    def test_a_bad_value_is_named_before_it_reaches_c(self):
        def load(**fields):
            desc = dataclasses.replace(ffl.SpreadLoadDesc(CHUNK, [HAY]), **fields)
            return lambda: ffl.spread_load(spread, desc)

        def place(**fields):
            return lambda: ffl.fire_place(world, ffl.FireDesc(**fields))

        short_mask = dataclasses.replace(torch_tile(), mask=bytes(255))
        with ffl.spread_create() as spread, ffl.world_create() as world:
            for call, kind, words in [
                (load(ids=bytes(4096)), ValueError, "desc.ids has 4096 bytes, but needs 8192"),
                (load(ids=bytes(8192), stride=(1, 16, 257)), ValueError, "but needs 8222"),
                (load(ids=bytes(8192), stride=(1, -16, 256)), ValueError, "stride cannot be negative"),
                (load(ids=array("I", [0] * 4096)), ValueError, "desc.ids has numbers of 4 bytes"),
                (load(ids=[65536] * 4096), ValueError, "desc.ids[0] is 65536"),
                (load(sky_heights=[0]), ValueError, "desc.sky_heights has 1 items, but needs 256"),
                (load(palette=[HAY, 3]), TypeError, "desc.palette[1] must be SpreadCell, not int"),
                (place(position=(1, 2)), ValueError, "desc.position has 2 items, but takes 3"),
                (place(position="abc"), TypeError, "desc.position must be a sequence"),
                (place(transform=[1] * 9), ValueError, "desc.transform has 9 items, but needs 16"),
                (place(tint=(1, "1", 1)), TypeError, "desc.tint[1] must be a number, not str"),
                (place(phase=-1), ValueError, "desc.phase is -1"),
                (place(material=ffl.Mesh()), TypeError, "desc.material must be Material, not Mesh"),
                (place(shape=ffl.Shape(boxes=[0] * 7)), ValueError, "no multiple of 6"),
                (place(shape=ffl.Shape(ffl.PRESET_HAY)), TypeError, "desc.shape.type must be ShapeType"),
                (lambda: ffl.bake(ffl.MaterialDesc(ffl.Image(ORANGE, 2, 2))), ValueError, "but needs 16"),
                (lambda: ffl.tile_split(short_mask), ValueError, "desc.mask has 255 bytes, but needs 256"),
                (lambda: ffl.node_may_burn(ffl.NodeDef("a\0b")), ValueError, "node.drawtype has a null"),
                (lambda: ffl.spread_step(spread, 1.5), TypeError, "ticks must be an int, not float"),
                (lambda: ffl.spread_step(world, 1), TypeError, "spread must be Spread, not World"),
            ]:
                with self.subTest(words):
                    self.assertRaisesRegex(kind, re.escape(words), call)

    def test_every_function_returns_or_raises_error_when_given_zeros(self):
        def zero(codec):
            if isinstance(codec, ffl._f.InOut):
                return zero(codec.of)
            if isinstance(codec, ffl._v.Array):
                return [0] * codec.length
            if isinstance(codec, ffl._v.Struct):
                return codec.kind()
            return None if codec.ctype is ctypes.c_void_p else 0

        functions = {name[1:]: each for name, each in vars(ffl).items() if isinstance(each, ffl._f.Function)}
        self.assertGreater(len(functions), 140)
        for name, function in functions.items():
            arguments = {each: zero(function.parameters[each]) for each in function.inputs}
            with self.subTest(name):
                try:
                    getattr(ffl, name)(**arguments)
                except ffl.Error as error:
                    self.assertIn(error.result, (ffl.ERROR_INVALID_ARGUMENT, ffl.ERROR_CORRUPT))


class Lifetimes(unittest.TestCase):
    def test_what_was_made_from_an_object_ends_with_it(self):
        with ffl.world_create() as world:
            pool = ffl.light_pool_create(world)
        self.assertRaisesRegex(ValueError, "world has been destroyed", ffl.group_create, world)
        self.assertRaisesRegex(ValueError, "pool has been destroyed", ffl.light_pool_configure, pool, None)
        ffl.light_pool_destroy(pool)

    def test_a_games_parts_stay_the_games(self):
        with ffl.game_create(ffl.GameDesc([ffl.BlockType()])) as game:
            info = ffl.game_get_info(game)
            self.assertIsNone(info.renderer)
            self.assertRaisesRegex(ValueError, "World belongs to a Game", ffl.world_destroy, info.world)
            self.assertRaisesRegex(ffl.Error, "STALE_HANDLE: .", ffl.fire_snuff, info.world, ffl.Fire())
            pool = ffl.light_pool_create(info.world)
        self.assertRaisesRegex(ValueError, "destroyed", ffl.spread_hash, info.spread)
        self.assertRaisesRegex(ValueError, "destroyed", ffl.light_pool_update, pool, ffl.LightFrame())

    def test_a_games_renderer_ends_when_the_game_drops_it(self):
        sys.path.insert(0, os.path.join(os.environ["examples"], "python"))
        draw = importlib.import_module("draw")
        draw.open_context()
        bare = ffl.RendererDesc(parts_off=~ffl.PART_FLAME & 0x1FFFF)
        with ffl.game_create(ffl.GameDesc(TYPES, draw.EGL.eglGetProcAddress)) as game:
            ffl.game_make_renderer(game, bare)
            for drop in lambda: ffl.game_make_renderer(game, bare), lambda: ffl.game_destroy_renderer(game):
                renderer = ffl.game_get_info(game).renderer
                self.assertEqual(ffl.renderer_stats(renderer).fires, 0)
                drop()
                self.assertRaisesRegex(ValueError, "destroyed", ffl.renderer_stats, renderer)

    def test_all_that_is_allocated_is_released(self):
        held, sizes = {}, []

        def allocate(size):
            memory = ctypes.create_string_buffer(size + 512)  # a smaller one may be less aligned
            held[ctypes.addressof(memory)] = memory
            sizes.append(size)
            return ctypes.addressof(memory)

        hooks = ffl.Hooks(ffl.Allocator(allocate, held.pop))
        self.assertTrue(ffl.tile_split(torch_tile(), hooks).flame.pixels)
        self.assertTrue(sizes)
        with ffl.world_create(ffl.WorldDesc(hooks)) as world:
            ffl.burn_create(world, ffl.BurnDesc(ffl.FireDesc(ffl.material_create(world, art()))))
            self.assertTrue(held)
        self.assertEqual(held, {})


class Values(unittest.TestCase):
    def test_outputs_are_returned(self):
        with burning_hay() as spread:
            cell, intensity = ffl.spread_get_cell(spread, (8, 8, 8))
        self.assertLess(cell.health, HAY.health)
        self.assertEqual(intensity, 1)
        self.assertEqual(ffl.kind_name(ffl.KIND_TORCH), "torch")
        self.assertIsNone(ffl.kind_name(ffl.KIND_BY_SIZE))
        self.assertEqual(ffl.velocity_smooth((3, 0), (0, 0), 0, 0), (3, 0))
        self.assertAlmostEqual(ffl.velocity_smooth((0, 0), (0, 20), 10, 0)[1], 2, 3)

    def test_a_poll_takes_every_event_and_bytes_are_measured(self):
        with burning_hay() as spread, ffl.spread_create() as copy:
            events = ffl.spread_poll(spread)
            self.assertGreater(len(events), 256)  # a batch
            self.assertEqual(ffl.spread_poll(spread), [])
            self.assertCountEqual(ffl.spread_events_read(ffl.spread_events_write(events)), events)
            self.assertEqual(ffl.spread_events_read(ffl.spread_events_write([])), [])
            ffl.spread_load(copy, ffl.SpreadLoadDesc(CHUNK, [HAY]))
            ffl.spread_restore(copy, ffl.spread_save(spread, None))
            self.assertEqual(ffl.spread_hash(copy), ffl.spread_hash(spread))

    def test_ids_are_a_list_or_any_buffer(self):
        ids = [index % 3 % 2 for index in range(4096)]
        spaced = memoryview(array("H", [each for each in ids for _ in range(2)]))[::2]
        for given, size in (ids, 0), (ids, 4), (bytes(ids), 1), (array("I", ids), 4), (spaced, 2):
            with ffl.spread_create() as spread:
                ffl.spread_load(spread, ffl.SpreadLoadDesc(CHUNK, [ffl.SpreadCell(), HAY], given, size))
                row = [ffl.spread_get_cell(spread, (x, 15, 15))[0].health > 0 for x in range(16)]
                self.assertEqual(row, ids[-16:])

    def test_lent_threads_give_the_same_fire(self):
        jobs = []

        def run(count, job, context):
            jobs.extend(threads.map(lambda index: job(context, index), range(count)))

        box = ffl.SpreadBox(size=(64, 32, 64))
        with ThreadPoolExecutor(2) as threads, burning_hay(box) as alone:
            with burning_hay(box, parallel_for=ffl.ParallelFor(run)) as lent:
                self.assertEqual(ffl.spread_hash(lent), ffl.spread_hash(alone))
        self.assertTrue(jobs)

    def test_what_c_would_point_to_is_copied(self):
        frames = [ffl.Frame(ffl.Rect(0, 2 * index, 2, 2), 0.5) for index in range(3)]
        with ffl.world_create() as world:
            material = ffl.material_create(world, art(3, animation=ffl.frame_list(frames)))
            layout = ffl.material_get_info(world, material).layout
            fire = ffl.fire_place(world, ffl.FireDesc(material, position=(1, 2, 3)))
            self.assertEqual({fire: "found"}[ffl.fire_at(world, (1, 2, 3))], "found")
            self.assertFalse(ffl.fire_at(world, (9, 9, 9)))
            lights = ffl.light_pool_update(ffl.light_pool_create(world), ffl.LightFrame(viewers=(0, 0, 0)))
        self.assertEqual([light.fire for light in lights.items], [fire])
        self.assertEqual(layout.frames, frames)
        self.assertEqual(ffl.layout_frame_at(layout, 1.1), 2)
        self.assertEqual(ffl.recognise_node(TORCH).tiles[0].image, "torch.png")

    def test_a_type_made_from_a_node_makes_a_game(self):
        node = dataclasses.replace(TORCH, tiles=TORCH.tiles * 2)
        torch = ffl.block_type_from_node(node, ffl.SpreadGroups(), [torch_tile()] * 2)
        self.assertIs(torch.flame, ffl.FLAME_TORCH)
        self.assertEqual([tile.image.pixels for tile in torch.mounted_tiles], [torch_tile().image.pixels])
        with ffl.game_create(ffl.GameDesc([ffl.BlockType(), torch])) as game:
            self.assertIsNone(ffl.game_tile_parts(game, 0, 0))
            self.assertEqual(len(ffl.game_tile_parts(game, 1, 0).rest.pixels), 16 * 16 * 4)

    def test_a_servers_news_reaches_a_client(self):
        with ffl.game_create(ffl.GameDesc(TYPES, role=ffl.ROLE_SERVER)) as server, \
                ffl.game_create(ffl.GameDesc(TYPES, role=ffl.ROLE_CLIENT)) as client:
            for game in server, client:
                ffl.game_load_chunk(game, ffl.ChunkDesc(CHUNK, fill=1))
            ffl.game_ignite(server, (1, 2, 3))
            all_news = [ffl.game_update(server, second) for second in range(3)]
            for second, news in enumerate(all_news):
                ffl.game_receive(client, news.message)
                ffl.game_update(client, second)
            self.assertGreater(ffl.game_get_block(client, (1, 2, 3)).intensity, 0)
        self.assertIn((ffl.GAME_CAUGHT, (1, 2, 3)),
                      [(event.type, event.position) for news in all_news for event in news.events])
