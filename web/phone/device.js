// Tells Pyodide what device this is. Import it first: Pyodide looks as soon as it is imported.
//
// Pyodide avoids WebAssembly features that crash iOS. An iPad calls itself a Mac, and gives itself
// away only by `maxTouchPoints`, which workers lack. So the page puts what Pyodide reads into the
// worker's name.

for (const [property, value] of Object.entries(JSON.parse(self.name))) {
  Object.defineProperty(navigator, property, { value });
}
