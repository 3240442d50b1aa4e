#include "core/bytes.h"
#include "living/whole.h"

/* What saved_campfire gave in version 1. Every later version must still read it. */
static const uint8_t version_1[] = {
    0x46, 0x46, 0x4C, 0x46, 0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x04, 0x38, 0x9C, 0x7C, 0x41, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xC0, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x08, 0x40, 0x00, 0x00,
    0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80,
    0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3F,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3F, 0x00,
    0x00, 0x80, 0x3F, 0x00, 0x00, 0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x3F, 0x00, 0x00,
    0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x80, 0x3F, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xE0, 0x40, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x00, 0x24, 0x74, 0x49, 0x9A, 0x99, 0x99, 0x3E, 0x00, 0x00, 0x80, 0x3F, 0x00, 0x00, 0x80,
    0x3F, 0x09, 0x00, 0x00, 0x00, 0x20, 0x00, 0x00, 0x00, 0x05, 0x04, 0x0A, 0x00, 0x27, 0x75, 0xF5, 0xAF};

static size_t saved_campfire(uint8_t bytes[FFL_SAVED_FIRE_BYTES])
{
    ffl_world *world = world_new();
    const ffl_nature nature = {FFL_KIND_CAMPFIRE,
                               {.ember_rate = 7, .tongues = 4},
                               FFL_WITHOUT_SMOKE,
                               {0, 0.5f, 1},
                               .fade_when_hidden = true};
    const ffl_fire fire = whole_at(world, nature, 30000000.25, -2, 3);
    assert_ok(ffl_world_advance(world, 5));
    assert_ok(ffl_fire_snuff(world, fire));
    assert_ok(ffl_world_advance(world, 5.3));
    size_t size = 0;
    assert_ok(ffl_fire_save(world, fire, bytes, FFL_SAVED_FIRE_BYTES, &size));
    return size;
}

static void version_1_is_written_and_read(void **state)
{
    (void)state;
    uint8_t bytes[FFL_SAVED_FIRE_BYTES];
    const size_t size = saved_campfire(bytes);
    assert_int_equal(size, sizeof version_1);
    assert_memory_equal(bytes, version_1, size);

    ffl_world *world = world_new();
    ffl_fire fire;
    assert_ok(ffl_world_advance(world, 1000));
    assert_ok(ffl_fire_restore(world, version_1, sizeof version_1, NULL, &fire));
    assert_true(ffl_fire_at(world, (double[3]){30000000.25, -2, 3}).id == fire.id);
    assert_int_equal(events_after(world, 1000.3), 0);
    const ffl_fire_info info = info_of(world, fire);
    assert_near(info.strength, 0.5, 1e-5);
    assert_near(info.bed_heat, exp(-0.01), 1e-5);
    assert_true(info.kind == FFL_KIND_CAMPFIRE && !info.burning && info.nature.fade_when_hidden);
    assert_true(info.traits.ember_rate == 7 && info.traits.tongues == 4 && info.traits.smoke_density == 0);
    assert_true(info.nature.color[1] == 0.5f);
}

static void a_fire_with_art_comes_back_as_it_was(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const float transform[16] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 2, 0, 0.5f, 0, 0, 1};
    const ffl_fire_desc desc = {flame_material(world), .position = {4, 5, 6}, .transform = transform,
                                .tint = {1, 1, 0.5f}};
    ffl_fire fires[2];
    uint8_t bytes[2][FFL_SAVED_FIRE_BYTES];
    size_t size = 0;
    assert_ok(ffl_fire_place(world, &desc, &fires[0]));
    assert_ok(ffl_fire_set_intensity(world, fires[0], 0));
    assert_ok(ffl_fire_save(world, fires[0], bytes[0], sizeof bytes[0], &size));
    assert_ok(
        ffl_fire_restore(world, bytes[0], size, &(ffl_fire_desc){.material = desc.material}, &fires[1]));
    assert_ok(ffl_fire_save(world, fires[1], bytes[1], sizeof bytes[1], &size));
    assert_memory_equal(bytes[0], bytes[1], size);
    assert_true(info_of(world, fires[1]).traits.height == info_of(world, fires[0]).traits.height);
    assert_int_equal(info_of(world, fires[1]).traits.tongues, 0);
    assert_refused(ffl_fire_save(world, fires[0], bytes[0], size - 1, &size), FFL_ERROR_BUFFER_TOO_SMALL,
                   "needed");
}

static void a_sheltered_flame_comes_back_sheltered(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire fire;
    uint8_t bytes[FFL_SAVED_FIRE_BYTES];
    size_t size = 0;
    assert_ok(ffl_world_set_wind(world, &(ffl_wind){.velocity = {3, 0}}));
    assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){.shape.sheltered = true}, NULL, &fire));
    assert_ok(ffl_fire_save(world, fire, bytes, sizeof bytes, &size));
    assert_ok(ffl_fire_restore(world, bytes, size, NULL, &fire));
    assert_near(info_of(world, fire).axis[1], 1, 0);
}

static void pixel_art_and_a_ramp_are_saved_in_either_colour_space(void **state)
{
    (void)state;
    ffl_world *world = world_new(), *srgb = NULL;
    const ffl_nature nature = {FFL_KIND_TORCH, .pixel_art_texels = 32,
                               .ramp = {{1, 0.5f, 0}, .tip = {0.2f, 0, 0}}};
    uint8_t bytes[FFL_SAVED_FIRE_BYTES];
    size_t size = 0;
    ffl_fire fire = whole_at(world, nature, 0, 0, 0);
    assert_ok(ffl_fire_save(world, fire, bytes, sizeof bytes, &size));
    assert_int_equal(bytes[4], 2);
    assert_ok(ffl_world_create(&(ffl_world_desc){.srgb_colors = true}, &srgb));
    assert_ok(ffl_fire_restore(srgb, bytes, size, NULL, &fire));
    ffl_fire_info info;
    assert_ok(ffl_fire_get_info(srgb, fire, &info));
    /* Version 1 has no flag for sRGB, so its reader would take the save for a damaged one. */
    assert_ok(ffl_fire_place_whole(srgb, &(ffl_fire_desc){0}, NULL, &fire));
    assert_ok(ffl_fire_save(srgb, fire, bytes, sizeof bytes, &size));
    assert_int_equal(bytes[4], 2);
    ffl_world_destroy(srgb);
    assert_near(info.nature.pixel_art_texels, 32, 0);
    assert_near(info.nature.ramp.core[1], 0.7354, 0.001);
    assert_near(info.nature.ramp.tip[0], 0.4845, 0.001);
}

static void seal(uint8_t *bytes, size_t size)
{
    const uint32_t sum = ffl__crc32(bytes, size - 4);
    for (size_t i = 0; i < 4; i++)
        bytes[size - 4 + i] = (uint8_t)(sum >> 8 * i);
}

static void damaged_bytes_are_refused(void **state)
{
    (void)state;
    uint8_t bytes[FFL_SAVED_FIRE_BYTES];
    const size_t size = saved_campfire(bytes);
    ffl_world *world = world_new();
    for (size_t i = 0; i < size; i++) {
        assert_refused(ffl_fire_restore(world, bytes, i, NULL, NULL), FFL_ERROR_CORRUPT, "saved fire");
        bytes[i] ^= 0x10;
        assert_refused(ffl_fire_restore(world, bytes, size, NULL, NULL), FFL_ERROR_CORRUPT, "saved fire");
        bytes[i] ^= 0x10;
    }
    bytes[4] = 3;
    seal(bytes, size);
    assert_refused(ffl_fire_restore(world, bytes, size, NULL, NULL), FFL_ERROR_FORMAT_VERSION, "version 3");
}

static void a_right_checksum_does_not_excuse_a_wrong_number(void **state)
{
    (void)state;
    uint8_t good[FFL_SAVED_FIRE_BYTES];
    const size_t size = saved_campfire(good);
    ffl_world *world = world_new();
    /* After the positions, all is floats up to the phase. All ones is NaN. */
    for (size_t at = 32; at < size - 16; at += 4) {
        uint8_t bytes[FFL_SAVED_FIRE_BYTES];
        memcpy(bytes, good, size);
        memset(bytes + at, 255, 4);
        seal(bytes, size);
        assert_refused(ffl_fire_restore(world, bytes, size, NULL, NULL), FFL_ERROR_CORRUPT, "saved fire");
    }
    seal(good, size - 1);
    assert_refused(ffl_fire_restore(world, good, size - 1, NULL, NULL), FFL_ERROR_CORRUPT, "length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(version_1_is_written_and_read),
        TEST(a_fire_with_art_comes_back_as_it_was),
        TEST(a_sheltered_flame_comes_back_sheltered),
        TEST(pixel_art_and_a_ramp_are_saved_in_either_colour_space),
        TEST(damaged_bytes_are_refused),
        TEST(a_right_checksum_does_not_excuse_a_wrong_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
