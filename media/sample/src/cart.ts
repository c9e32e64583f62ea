import { type Cents, formatMoney, percentOf } from './money';

/** Orders of this much or more ship for free. */
export const FREE_SHIPPING_FROM: Cents = 4000;

const MAX_PER_LINE = 20;

/** Something on the tea shop's shelves. */
export interface Product {
  sku: string;
  name: string;
  price: Cents;
  grams: number;
  inStock: number;
}

/** One product in a cart, and how many of it. */
export interface Line {
  product: Product;
  count: number;
}

/** A code that takes a share, or a fixed amount, off the subtotal. */
export type Coupon =
  | { code: string; kind: 'percent'; percent: number }
  | { code: string; kind: 'fixed'; amount: Cents; minimum: Cents };

/** What a customer pays, and why. */
export interface Totals {
  subtotal: Cents;
  discount: Cents;
  shipping: Cents;
  total: Cents;
}

/** Thrown when a customer asks for more than the shop can send. */
export class OutOfStockError extends Error {
  constructor(readonly product: Product) {
    super(`Only ${product.inStock} of ${product.name} left`);
  }
}

/** The products that one customer has picked, with at most one coupon. */
export class Cart {
  private readonly lines = new Map<string, Line>();
  private coupon?: Coupon;

  /** Every line, in the order it was first added. */
  get items(): Line[] {
    return [...this.lines.values()];
  }

  /**
   * Puts a product in the cart, or more of one that is already there.
   * @throws OutOfStockError if the shelf holds fewer than the new count.
   */
  add(product: Product, count = 1): Line {
    const held = this.lines.get(product.sku)?.count ?? 0;
    const line = { product, count: held + count };
    this.checkAvailable(line);
    this.lines.set(product.sku, line);
    return line;
  }

  /** Takes some of a product out. Without a count, takes all of it. */
  remove(sku: string, count = Infinity): void {
    const line = this.lines.get(sku);
    if (!line) return;
    if (count >= line.count) {
      this.lines.delete(sku);
    } else {
      line.count -= count;
    }
  }

  /** Uses a coupon, unless the one already held saves more. */
  applyCoupon(coupon: Coupon): boolean {
    const subtotal = this.subtotal();
    if (discountFor(coupon, subtotal) <= discountFor(this.coupon, subtotal)) {
      return false;
    }
    this.coupon = coupon;
    return true;
  }

  /** Adds up the bill. Shipping is judged on the price after the discount. */
  totals(): Totals {
    const subtotal = this.subtotal();
    const discount = discountFor(this.coupon, subtotal);
    const shipping = shippingFor(this.weight(), subtotal - discount);
    return { subtotal, discount, shipping, total: subtotal - discount + shipping };
  }

  private subtotal(): Cents {
    return this.items.reduce((sum, line) => sum + priceOf(line), 0);
  }

  private weight(): number {
    return this.items.reduce((sum, line) => sum + line.product.grams * line.count, 0);
  }

  /** Refuses a count that is not a whole number, or that cannot be sent. */
  private checkAvailable({ product, count }: Line): void {
    if (!Number.isInteger(count) || count < 1 || count > MAX_PER_LINE) {
      throw new RangeError(`Choose between 1 and ${MAX_PER_LINE} of ${product.name}`);
    }
    if (count > product.inStock) {
      throw new OutOfStockError(product);
    }
  }
}

const priceOf = (line: Line): Cents => line.product.price * line.count;

/** What a coupon saves, which is never more than the subtotal. */
function discountFor(coupon: Coupon | undefined, subtotal: Cents): Cents {
  switch (coupon?.kind) {
    case 'percent':
      return percentOf(subtotal, Math.min(coupon.percent, 100));
    case 'fixed':
      return subtotal >= coupon.minimum ? Math.min(coupon.amount, subtotal) : 0;
    default:
      return 0;
  }
}

/** Postage by weight: a letter, a small parcel, then so much per extra kilo. */
export function shippingFor(grams: number, value: Cents): Cents {
  if (grams === 0 || value >= FREE_SHIPPING_FROM) return 0;
  if (grams <= 250) return 190;
  if (grams <= 2000) return 490;
  return 490 + Math.ceil((grams - 2000) / 1000) * 120;
}

/** The bill as plain text, for the confirmation email. */
export function receipt(cart: Cart): string {
  const row = (label: string, amount: Cents) => label.padEnd(32) + formatMoney(amount).padStart(10);
  const { discount, shipping, total } = cart.totals();
  const rows = cart.items.map((line) => row(`${line.count} × ${line.product.name}`, priceOf(line)));
  if (discount > 0) {
    rows.push(row('Less coupon', discount));
  }
  rows.push(row('Shipping', shipping), row('Total', total));
  return rows.join('\n');
}
