"""Uses the built demo in Chromium, and asserts on its pixels. `tools/check web` builds it and runs this."""
import gzip
import json
import pathlib
import re
import subprocess
import tempfile
import unittest

import numpy
from PIL import Image

from browser import Browser, serve

ROOT = pathlib.Path(__file__).resolve().parents[2]
SITE = ROOT / "build-web"
VIEWER = ROOT / "build/bin/fireflame-view"
SCREEN = (808, 360)  # leaves 480 by 360 for the picture
# Places on the roof of the house that burns first.
HOUSE = [(across, down) for down in (0.5, 0.42) for across in (0.5, 0.38, 0.62)]


def fiery(picture):
    red, green, blue = numpy.moveaxis(picture, 2, 0)
    return int(((red > 215) & (red > blue + 70) & (green < red - 25)).sum())


def green_flame(picture):
    red, green, blue = numpy.moveaxis(picture, 2, 0)
    return int(((green > 190) & (green > red + 50) & (green > blue + 50)).sum())


def differing(a, b):
    return int((abs(a - b).max(axis=2) > 2).sum())


def green_strip():
    """Four frames of a flame, 16 by 16."""
    y, x = numpy.mgrid[0:64, 0:16]
    pixels = numpy.zeros((64, 16, 4), numpy.uint8)
    pixels[abs(x - 7.5) < (y % 16 - y // 16) / 2] = (40, 240, 60, 255)
    return Image.fromarray(pixels)


def setUpModule():
    global address
    server = serve(SITE)
    unittest.addModuleCleanup(server.server_close)
    unittest.addModuleCleanup(server.shutdown)
    address = f"http://127.0.0.1:{server.server_port}/"


class PageTest(unittest.TestCase):
    """With reduced motion the page is paused, so its picture changes only by what a test does."""
    flags = ()

    @classmethod
    def setUpClass(cls):
        cls.browser = Browser(*cls.flags)
        cls.addClassCleanup(cls.browser.driver.quit)

    def setUp(self):
        self.browser.set_screen(*SCREEN)
        self.browser.set_reduced_motion(True)
        self.browser.open(address)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def change_by(self, action, *arguments, **options):
        before = self.browser.picture()
        action(*arguments, **options)
        return differing(before, self.browser.picture())

    def fires_in_view(self):
        return int(re.search(r"(\d+) fires", self.browser.text("#timing"))[1])


class Demo(PageTest):
    def test_it_is_small_and_loads_nothing_from_elsewhere(self):
        self.assertLess(sum(len(gzip.compress(path.read_bytes())) for path in SITE.iterdir()), 1_500_000)
        log = self.browser.driver.get_log("performance")
        events = [json.loads(line["message"])["message"] for line in log]
        urls = {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
        self.assertIn(address + "demo.js", urls)
        self.assertEqual([url for url in urls if not url.startswith((address, "data:"))], [])

    def test_it_opens_from_a_disk(self):
        served = self.browser.picture()
        self.browser.open((SITE / "index.html").as_uri())
        self.assertEqual(differing(served, self.browser.picture()), 0)
        self.browser.driver.get_log("performance")

    def test_each_scene_is_the_desktop_viewers(self):
        self.browser.click("[value=night]")
        for scene in "village", "indoors", "gallery", "strip":
            with self.subTest(scene):
                self.browser.click(f"[value={scene}]")
                shot = self.folder / "desktop.png"
                flags = f"--scene {scene} --time 8 --night --calm --size 480x360 --gl es3".split()
                subprocess.run([VIEWER, *flags, "--shot", shot], check=True, capture_output=True)
                desktop = numpy.asarray(Image.open(shot).convert("RGB")).astype(int)
                page = self.browser.picture()
                self.assertGreater(fiery(page), 1000)
                self.assertAlmostEqual(fiery(page) / fiery(desktop), 1, delta=0.02)
                # The two renderers filter textures differently.
                self.assertLess(abs(page - desktop).mean(), 1)

    def test_each_effect_goes_and_comes_back(self):
        self.browser.click("[value=night]")
        for scene, effects in (("village", "flame light embers smoke tongues glow char"),
                               ("gallery", "flame halo shimmer light embers smoke")):
            self.browser.click(f"[value={scene}]")
            self.check_effects(effects)
        self.browser.set_reduced_motion(False)  # which had held the flicker steady
        self.browser.wait_for(lambda: self.browser.text("#pause") == "Pause")
        self.browser.click("#pause")
        self.check_effects("flicker")

    def test_burnt_planks_leave_coals(self):
        for share in (0.1, 0.2) * 10:  # each moves a paused scene on by three seconds
            self.browser.slide("wind", share)
        self.check_effects("coals")

    def check_effects(self, effects):
        whole = self.browser.picture()
        for effect in effects.split():
            with self.subTest(effect):
                self.assertGreater(self.change_by(self.browser.click, f"[value={effect}]"), 5)
                self.browser.click(f"[value={effect}]")
                self.assertEqual(differing(whole, self.browser.picture()), 0)

    def test_the_sky_darkens_by_the_hour(self):
        skies = []
        for hour in "day", "dusk", "night":
            self.browser.click(f"[value={hour}]")
            skies.append(self.browser.picture()[:40, :80].mean())
        self.assertGreater(skies[0], 1.5 * skies[1])
        self.assertGreater(skies[1], 1.5 * skies[2])

    def test_the_slider_has_the_cut_out_on_its_left(self):
        ours = self.browser.picture()
        self.browser.slide("split", 1)
        cut_out = self.browser.picture()
        self.browser.slide("split", 0.5)
        both = self.browser.picture()
        for expected, other, columns in (cut_out, ours, slice(0, 235)), (ours, cut_out, slice(245, None)):
            self.assertEqual(differing(both[:, columns], expected[:, columns]), 0)
            self.assertGreater(differing(both[:, columns], other[:, columns]), 1000)

    def light_and_douse(self, tap):
        self.browser.click("[value=second]")
        burning = fiery(self.browser.picture())
        for place in HOUSE:
            tap(place)
        self.assertLess(fiery(self.browser.picture()), burning / 10)
        self.browser.click("[data-scenes=village][data-key=O]")
        self.assertEqual(self.fires_in_view(), 0)
        self.browser.click("[value=first]")
        tap(HOUSE[0])
        self.assertGreater(fiery(self.browser.picture()), 500)

    def test_the_mouse_lights_douses_turns_and_zooms(self):
        browser = self.browser
        self.light_and_douse(browser.mouse)
        start, fires = browser.picture(), self.fires_in_view()
        self.assertGreater(self.change_by(browser.mouse, (0.3, 0.5), (0.5, 0.5)), 30000)
        browser.mouse((0.5, 0.5), (0.3, 0.5))
        self.assertLess(differing(start, browser.picture()), 500, "a drag back undoes it")
        self.assertEqual(self.fires_in_view(), fires, "and neither lights a fire")
        self.assertGreater(self.change_by(browser.mouse, (0.5, 0.5), (0.55, 0.5), button="right"), 30000)
        near = fiery(browser.picture())
        for _ in range(4):
            browser.command("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=100,
                            **browser.on_canvas(0.5, 0.5))
            browser.settle()
        self.assertLess(fiery(browser.picture()), 0.6 * near)

    def test_fingers_do_the_same(self):
        browser = self.browser
        browser.command("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=2)
        self.addCleanup(browser.command, "Emulation.setTouchEmulationEnabled", enabled=False)
        self.light_and_douse(lambda place: browser.touch([place]))
        self.assertGreater(self.change_by(browser.touch, [(0.3, 0.5)], [(0.4, 0.5)], [(0.5, 0.5)]), 30000)
        near = fiery(browser.picture())
        browser.touch([(0.2, 0.5), (0.8, 0.5)], [(0.35, 0.5), (0.65, 0.5)])
        self.assertLess(fiery(browser.picture()), 0.5 * near)

    def test_a_click_digs_indoors(self):
        self.browser.click("[value=indoors]")
        self.assertGreater(self.change_by(self.browser.mouse, (0.5, 0.5)), 3000)
        self.assertGreater(self.change_by(self.browser.click, "[data-key=V]"), 100000)

    def test_the_wind_carries_the_smoke(self):
        self.browser.click("[value=day]")
        for direction, downwind in (0, 1), (0.5, 0):
            self.browser.slide("direction", direction)
            for share in 0.5, 0.6, 0.5:
                self.browser.slide("wind", share)
            is_smoke = self.browser.picture()[:110].sum(axis=2) < 400
            halves = [half.sum() for half in numpy.hsplit(is_smoke, 2)]
            self.assertGreater(halves[downwind], 2 * halves[1 - downwind])

    def test_rain_puts_out_what_it_reaches(self):
        def fire_after(*rains):
            self.browser.open(address)
            for share in rains * 3:
                self.browser.slide("rain", share)
            return fiery(self.browser.picture())

        # The walls burn on under the eaves.
        self.assertLess(fire_after(0.9, 1), fire_after(0.1, 0) / 2)

    def test_it_moves_only_when_motion_is_wanted_and_shows_its_frame_time(self):
        self.assertEqual(self.change_by(self.browser.settle), 0)
        self.assertIn("Paused", self.browser.text("#timing"))
        self.browser.set_reduced_motion(False)
        self.browser.open(address)
        self.browser.wait_for(lambda: re.match(r"\d+\.\d ms a frame", self.browser.text("#timing")))
        self.assertGreater(self.change_by(self.browser.settle), 500)
        self.browser.click("#pause")
        self.assertEqual(self.change_by(self.browser.settle), 0)

    def test_it_follows_the_size_and_the_density(self):
        def buffer_size():
            self.browser.settle()
            return [int(self.browser.find("canvas").get_attribute(side)) for side in ("width", "height")]

        small = fiery(self.browser.picture())
        self.assertEqual(buffer_size(), [480, 360])
        self.browser.set_screen(*SCREEN, density=2)
        self.browser.wait_for(lambda: buffer_size() == [960, 720])
        self.assertAlmostEqual(fiery(self.browser.picture()) / small, 4, delta=1)
        self.browser.click("[name=half]")
        self.assertEqual(buffer_size(), [480, 360])
        self.browser.set_screen(360, 600, density=2)
        self.assertEqual(buffer_size(), [360, 360])
        self.assertGreater(fiery(self.browser.picture()), small)

    def lose_context(self):
        self.browser.run("window.loser = document.querySelector('canvas').getContext('webgl2')"
                         ".getExtension('WEBGL_lose_context'); loser.loseContext()")
        self.browser.wait_for(lambda: "graphics context" in self.browser.text("#notice"))

    def restore_context(self):
        self.browser.run("loser.restoreContext()")
        notice = "return document.querySelector('#notice')?.textContent"  # the page may be reloading
        self.browser.wait_for(lambda: self.browser.run(notice) == "")
        self.browser.settle()

    def test_a_lost_context_comes_back_with_the_same_fire(self):
        self.browser.mouse((0.3, 0.8))
        for scene in "village", "gallery":
            self.browser.click(f"[value={scene}]")
            before = self.browser.picture()
            self.lose_context()
            self.assertEqual(fiery(self.browser.picture()), 0)
            self.restore_context()
            self.assertEqual(differing(before, self.browser.picture()), 0)

    def test_a_context_that_is_lost_in_the_middle_of_a_call_comes_back_too(self):
        before = self.browser.picture()
        self.browser.run("""const gl = document.querySelector('canvas').getContext('webgl2');
                            window.loser = gl.getExtension('WEBGL_lose_context');
                            gl.compileShader = () => gl.isContextLost() || loser.loseContext();""")
        self.browser.click("[value=gallery]")
        self.browser.wait_for(lambda: "graphics context" in self.browser.text("#notice"))
        self.restore_context()
        self.assertEqual(differing(before, self.browser.picture()), 0)
        self.assertTrue(all("compile" in line for line in self.browser.complaints()))

    def test_a_dropped_strip_burns(self):
        self.assertEqual(green_flame(self.browser.picture()), 0)
        path = self.folder / "Mön feu ^[(1).PNG"
        green_strip().save(path, "PNG")
        self.assertEqual(self.browser.drop(path), "")
        plain = self.browser.picture()
        self.assertGreater(green_flame(plain), 1000)

        timing = self.folder / "other name.png.mcmeta"
        timing.write_bytes(b'\xef\xbb\xbf{"animation": {"frames": [3]}}\r\n')
        self.assertEqual(self.browser.drop(timing, path), "")
        self.assertGreater(differing(plain, self.browser.picture()), 500)

        green_strip().quantize().save(path, "PNG")
        self.browser.find("#files").send_keys(str(path))
        self.browser.wait_for(lambda: differing(plain, self.browser.picture()) == 0)
        self.browser.click("[value=village]")
        self.assertGreater(green_flame(self.browser.picture()), 1000)

    def test_a_bad_file_gets_a_message_and_changes_nothing(self):
        good, cut, empty, clear, timing, markup = (self.folder / name for name in (
            "good.png", "cut.png", "tmp", "clear.png", "good.png.mcmeta", "<img src=x> %s.png"))
        green_strip().save(good)
        cut.write_bytes(good.read_bytes()[:60])
        empty.touch()
        markup.write_text("not a picture")
        timing.write_text('{"animation": ')
        Image.new("RGBA", (16, 64)).save(clear)
        before = self.browser.picture()
        for paths, words in (([cut], "cut.png: it is corrupt"), ([empty], "tmp: it is corrupt"),
                             ([markup], markup.name), ([good, timing], "good.png.mcmeta"),
                             ([clear], "transparent"), ([good, cut], "one PNG"), ([timing], "one PNG"),
                             ([self.folder], "cannot be read")):
            with self.subTest(words):
                self.assertIn(words, self.browser.drop(*paths))
                self.assertEqual(self.browser.run("return document.images.length"), 0)
                self.browser.click("[value=dusk]")
                self.assertEqual(differing(before, self.browser.picture()), 0)


class WithoutFloatTargets(PageTest):
    def test_it_still_burns(self):
        with_them = self.browser.picture()
        self.browser.command("Page.addScriptToEvaluateOnNewDocument", source="""
            const gl = WebGL2RenderingContext.prototype, {getExtension, getSupportedExtensions} = gl;
            const isKept = name => !name.includes('float');
            gl.getExtension = function(name) { return isKept(name) ? getExtension.call(this, name) : null; };
            gl.getSupportedExtensions = function() {
                return getSupportedExtensions.call(this).filter(isKept);
            };""")
        self.browser.open(address)
        self.assertGreater(differing(with_them, self.browser.picture()), 0)
        self.assertGreater(fiery(self.browser.picture()), fiery(with_them) / 2)


class WithoutWebGL2(PageTest):
    flags = ("--disable-webgl2",)

    def test_it_says_so(self):
        self.assertIn("needs WebGL 2", self.browser.find("#notice").text)


if __name__ == "__main__":
    unittest.main()
