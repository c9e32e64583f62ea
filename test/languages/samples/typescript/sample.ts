import type { Money } from './money';
import * as log from './log';
import Store, { type Row as Stored } from './store';

export const RATE = 0.2;
export const { min, max } = Math;

export interface Line<in out T> {
  /** How many. */
  count: number;
  price(): Money;
}

export type Id = string | number;
export type Options = { strict: boolean };

export const enum Tone {
  Dark,
  Light = 2,
}

/** Pads a value. */
export function pad(value: number): string;
export function pad(value: string): string;
export function pad(value: Id) {
  return `${value} RATE ${Tone.Dark}`;
}

abstract class Base {
  abstract draw(): void;
  protected save(row: Stored) {}
}

// A cart.
@sealed
export class Cart extends Base {
  private lines: Line<Id>[] = [];
  onChange = (): void => this.draw();

  constructor(
    private readonly store: Store, // where it is kept
    owner: string,
  ) {
    super();
  }

  /** The total. */
  @traced({ level: 1 })
  async total<Id>(RATE: Id): Promise<Money> {
    log.info(RATE);
    this.save(this.lines.map(pad));
  }

  draw() {}
}

export namespace Geo {
  const PI = 3;
  export function area(radius: number) {
    return PI * max(radius, 0);
  }
}

export const swap: {
  <A>(that: A): <B>(self: Line<B>) => Line<A>
  <B, A>(self: Line<B>, that: A): Line<A>
} = dual(2, (self, that) => that)

export const config = { port: 80, parse: ((text) => Geo.area(text)) as Parser } as const;

declare global {
  var cart: Cart;
}
