#!/usr/bin/env python3
"""Draws a fire block beside a campfire, with no window, and saves the picture. Needs PyOpenGL and Pillow."""
import argparse
import ctypes
import math
import os

import fireflame as ffl
from PIL import Image

os.environ["PYOPENGL_PLATFORM"] = "egl"  # which PyOpenGL reads as it is imported
from OpenGL import EGL, GL  # noqa: E402

WIDTH, HEIGHT = 640, 480
AIR, STONE, FIRE, CAMPFIRE = range(4)
EGL_PLATFORM_SURFACELESS_MESA = 0x31DD


def open_context() -> None:
    """Stands in for your window: an OpenGL 3.3 context, with colour and depth to draw to."""
    display = EGL.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL.EGL_DEFAULT_DISPLAY, None)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    config, count = EGL.EGLConfig(), EGL.EGLint()
    wanted = [EGL.EGL_SURFACE_TYPE, EGL.EGL_PBUFFER_BIT, EGL.EGL_RENDERABLE_TYPE, EGL.EGL_OPENGL_BIT,
              EGL.EGL_ALPHA_SIZE, 8, EGL.EGL_DEPTH_SIZE, 24, EGL.EGL_NONE]
    EGL.eglChooseConfig(display, wanted, ctypes.pointer(config), 1, ctypes.pointer(count))
    size = [EGL.EGL_WIDTH, WIDTH, EGL.EGL_HEIGHT, HEIGHT, EGL.EGL_NONE]
    surface = EGL.eglCreatePbufferSurface(display, config, size)
    version = [EGL.EGL_CONTEXT_MAJOR_VERSION, 3, EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_NONE]
    EGL.eglMakeCurrent(display, surface, surface, EGL.eglCreateContext(display, config, None, version))


def flame_tile() -> ffl.TileDesc:
    """Stands in for your game's art: eight 16x16 RGBA frames, one under another."""
    pixels = bytearray()
    for row in range(8 * 16):
        down = row % 16 / 16
        sway = 2.5 * (1 - down) * math.sin(math.tau * (row // 16 / 8 + down))
        for x in range(16):
            heat = down - abs(x - 7.5 + sway) / 9
            pixels += bytes([240, int(50 + 190 * heat), 20, 255] if heat > 0 else [0, 0, 0, 0])
    return ffl.TileDesc(image=ffl.Image(pixels, 16, 8 * 16), animation=ffl.vertical_frames(16, 16, 1))


def camera(x: float, y: float, z: float) -> ffl.View:
    """Looks along -z from a point. Each line of a matrix is a column."""
    near, far, zoom = 0.1, 100, 2.4
    return ffl.View(view=[1, 0, 0, 0,
                          0, 1, 0, 0,
                          0, 0, 1, 0,
                          -x, -y, -z, 1],
                    projection=[zoom * HEIGHT / WIDTH, 0, 0, 0,
                                0, zoom, 0, 0,
                                0, 0, (near + far) / (near - far), -1,
                                0, 0, 2 * near * far / (near - far), 0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the file to write, such as fire.png")
    path = parser.parse_args().picture
    open_context()

    types = [ffl.BlockType(),
             ffl.BlockType(solid=True, opaque=True),
             ffl.BlockType(flame=ffl.FLAME_FIRE, permanent=True, tile=flame_tile()),
             ffl.BlockType(flame=ffl.FLAME_CAMPFIRE)]
    with ffl.game_create(ffl.GameDesc(types, get_proc_address=EGL.eglGetProcAddress)) as game:
        ffl.game_load_chunk(game, ffl.ChunkDesc(ffl.SpreadBox(size=(16, 16, 16)), fill=AIR))
        for x, block in (7, FIRE), (9, CAMPFIRE):
            ffl.game_set_block(game, (x, 0, 8), STONE, 0)
            ffl.game_set_block(game, (x, 1, 8), block, 0)
        for tick in range(60):
            ffl.game_update(game, tick / 20)

        GL.glClearColor(0.05, 0.06, 0.1, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        ffl.game_draw(game, camera(8, 1.4, 12))

    pixels = GL.glReadPixels(0, 0, WIDTH, HEIGHT, GL.GL_RGB, GL.GL_UNSIGNED_BYTE)
    Image.frombytes("RGB", (WIDTH, HEIGHT), pixels).transpose(Image.FLIP_TOP_BOTTOM).save(path)


if __name__ == "__main__":
    main()
