"""Serves the demo on loopback, and uses it in headless Chromium as a visitor would."""
import functools
import http.server
import io
import os
import shutil
import threading

import numpy
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds; the software renderer compiles every shader for each scene
FLAGS = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage",
         "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def serve(folder):
    handler = functools.partial(QuietHandler, directory=folder)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


class Browser:
    def __init__(self, *flags):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        for flag in [*FLAGS, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
            options.add_argument(flag)
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.driver.set_script_timeout(PATIENCE)

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).get_attribute("textContent")

    def wait_for(self, condition):
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1).until(lambda _: condition())

    def set_screen(self, width, height, density=1):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=density, mobile=False)

    def set_reduced_motion(self, reduced):
        feature = {"name": "prefers-reduced-motion", "value": "reduce" if reduced else "no-preference"}
        self.command("Emulation.setEmulatedMedia", features=[feature])

    def settle(self):
        """Waits until what has been asked for is drawn."""
        self.wait_for(lambda: self.text("#notice") != "Loading…")
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def open(self, address):
        self.driver.get(address)
        self.settle()

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def slide(self, name, share):
        """Clicks a slider at a share of its length."""
        box = self.run("arguments[0].scrollIntoView({block: 'center'});"
                       "return arguments[0].getBoundingClientRect()", self.find(f"[name={name}]"))
        place = {"x": box["x"] + 1 + share * (box["width"] - 2), "y": box["y"] + box["height"] / 2}
        for kind in "mousePressed", "mouseReleased":
            self.command("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
        self.settle()

    def on_canvas(self, across, down):
        box = self.find("canvas").rect
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def mouse(self, *path, button="left"):
        """Presses at the first place, from 0 to 1 across and down the canvas, and lets go at the last."""
        moves = [("mouseMoved", place) for place in path[1:]]
        for kind, place in ("mousePressed", path[0]), *moves, ("mouseReleased", path[-1]):
            self.command("Input.dispatchMouseEvent", type=kind, button=button, clickCount=1,
                         **self.on_canvas(*place))
        self.settle()

    def touch(self, *path):
        """As mouse, but each step is a list of fingers."""
        for step, fingers in enumerate(path):
            points = [{"id": number, **self.on_canvas(*place)} for number, place in enumerate(fingers)]
            self.command("Input.dispatchTouchEvent", type="touchMove" if step else "touchStart",
                         touchPoints=points)
            self.settle()
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.settle()

    def drop(self, *paths):
        """Returns the notice that the page then shows."""
        self.run("document.querySelector('#notice').textContent = 'Loading…'")
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in "dragEnter", "dragOver", "drop":
            self.command("Input.dispatchDragEvent", type=kind, data=data, **self.on_canvas(0.5, 0.5))
        self.settle()
        return self.text("#notice")

    def picture(self):
        """The canvas on the screen, less the text and the slider over it, as rows of red, green and blue."""
        overlays = "for (const it of document.querySelectorAll('#view > :not(canvas)')) it.style.opacity = "
        self.run(overlays + "0")
        png = self.find("canvas").screenshot_as_png
        self.run(overlays + "''")
        return numpy.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)

    def complaints(self):
        """Errors, and WebGL's warnings, since the last time."""
        return [line["message"] for line in self.driver.get_log("browser")
                if line["level"] == "SEVERE" or "INVALID_" in line["message"]]
