import { ipcRenderer } from "electron";

// A page gets one port to the main process, and nothing else of Electron's.
ipcRenderer.once("line", ({ ports }) => window.postMessage("line", "/", ports));
