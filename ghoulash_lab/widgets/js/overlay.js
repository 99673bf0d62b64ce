// The exported overlay. It plays by itself, takes the player's keys, and resumes after a reload.
import { onAir } from "./air.js";
import { Player } from "./player.js";
import { onKey, readProgramme, recall, remember } from "./programme.js";
import { Transport } from "./transport.js";

readProgramme().then((programme) => {
  const update = () => {
    root.dataset.step = player.frame.step;
    remember(programme, { index: player.index, running: player.running });
  };
  const player = new Player(update, (redraw) => redraw());
  const transport = new Transport(player);
  transport.jumpBetween(programme.landmark);
  const root = onAir(player.picture);
  root.dataset.theme = programme.theme;

  const { index = programme.opening, running = true } = recall(programme);
  player.load(programme);
  player.show(index, false);
  if (running) player.run();
  onKey((key) => transport.key(key));
});
