// Reloads the page once the preview has another version than the one that it came from.
{
  const script = document.currentScript;
  let events;

  // A browser gives a host six connections, so only the tabs in view may hold one.
  const listen = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("events", script.src));
    events.onmessage = ({ data }) => {
      if (data === script.dataset.version) return;
      events.close();
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
