// An extension to Voilà's page. It lifts two limits of two seconds, which a busy browser overruns.
{
  // anywidget draws a widget whose script loads later than that, but drops all its kernel's messages.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(Math.max(ms, 300000));

  // The widget manager looks for a model ten times a second, and gives up with no last look. So one
  // that came while the browser was drawing another is "not found". One that is yet to come is safe:
  // the manager draws it when it does.
  const lookAgain = (manager) => {
    const find = manager.get_model.bind(manager);
    manager.get_model = (id) =>
      find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
  };
  const plugin = {
    id: "ghoulash-lab:patience",
    autoStart: true,
    activate: (app) => void app.widgetManagerPromise?.promise.then(lookAgain),
  };
  (window._JUPYTERLAB ??= {})["ghoulash-lab"] = { init() {}, get: async () => () => plugin };
}
