/** The calls of demo.c, less their prefix `demo_`, with their arguments. */
interface DemoCalls {
  start: [];
  lose_context: [];
  regain_context: [];
  show: [scene: string];
  show_strip: [path: string];
  set_effect: [name: string, on: boolean];
  set_look: [hour: string, split: number, calm: boolean];
  set_weather: [windSpeed: number, windDegrees: number, rain: number];
  move_camera: [yaw: number, pitch: number, zoom: number, right: number, forward: number];
  click: [across: number, down: number, secondary: boolean];
  press: [key: string];
  draw: [seconds: number, width: number, height: number];
}

/** The part of Emscripten's module that the page uses. */
interface DemoModule {
  ccall(name: string, result: 'number', types: string[], values: unknown[]): number;
  FS: {
    mkdir(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
  };
}

declare function loadDemo(settings: {printErr(line: string): void}): Promise<DemoModule>;
