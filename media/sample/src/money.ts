/** An amount in whole cents, so that sums are exact. */
export type Cents = number;

/** A share of an amount, rounded to the nearest cent. */
export function percentOf(amount: Cents, percent: number): Cents {
  return Math.round((amount * percent) / 100);
}

/** Writes 1250 as "€12.50". */
export function formatMoney(amount: Cents): string {
  return `€${(amount / 100).toFixed(2)}`;
}
