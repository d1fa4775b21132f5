// Runs before the first paint, so that a chosen theme never flashes the other. It can import nothing.
try {
  const theme = localStorage.getItem("docsite-theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is turned off: the system's theme stands.
}
