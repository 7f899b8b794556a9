// The rules. A frame reads and changes only the world and the score, so it can be rewound.
import { type Body, box, circle, pixels, World } from "carom";

export const buttons = { left: 1, right: 2, jump: 4 };
export const court = { width: 800, height: 400, radius: 24 };
const acceleration = 1200;
const jumpSpeed = 520;

export class Game {
  readonly world = new World(pixels);
  readonly score = new Int32Array(2);
  readonly players: Body[];
  readonly ball: Body;
  /** The wall that each player aims for. */
  readonly #goals: Body[];

  constructor() {
    const { width, height, radius } = court;
    const wall = (x: number, y: number, across: number, down: number): Body =>
      this.world.add({ type: "static", position: { x, y } }, { shape: box(across, down) });
    const disc = (x: number, density: number, restitution: number): Body =>
      this.world.add({ position: { x, y: height / 2 } }, { shape: circle(radius), density, restitution });
    for (const y of [-20, height + 20]) wall(width / 2, y, width, 40);
    this.#goals = [width + 20, -20].map((x) => wall(x, height / 2, 40, height));
    this.players = [0.25, 0.75].map((share) => disc(share * width, 1, 0));
    this.ball = disc(width / 2, 0.2, 0.8);
  }

  frame(inputs: readonly number[]): void {
    for (const [i, player] of this.players.entries()) {
      const holds = (button: number): boolean => ((inputs[i] ?? 0) & button) !== 0;
      const push = Number(holds(buttons.right)) - Number(holds(buttons.left));
      player.applyForce({ x: push * acceleration * player.mass(), y: 0 });
      const stands = player.contacts().some(({ normal }) => normal.y < -0.6);
      if (holds(buttons.jump) && stands) player.setVelocity({ x: player.velocity().x, y: -jumpSpeed });
    }
    this.world.step(1 / 60);
    for (const { a, b } of this.world.eventsOf("enter")) {
      const struck = a.body === this.ball ? b.body : b.body === this.ball ? a.body : null;
      const scorer = this.#goals.findIndex((goal) => goal === struck);
      if (scorer >= 0) this.score[scorer] = (this.score[scorer] ?? 0) + 1;
    }
  }
}
