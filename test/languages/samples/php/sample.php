<?php

namespace Shop\Orders;

use Shop\Money;
use Shop\{Store, Logger as Log};

const RATE = 0.2;

interface Priced
{
    public function price(): Money;
}

trait Saves
{
    protected function save(Store $store): void {}
}

enum Tone
{
    case Dark;
}

/** A cart. */
#[Entity]
final class Cart implements Priced
{
    private const LIMIT = 10;
    private array $items = [];

    /** Sums. */
    #[Pure]
    public function price(): Money
    {
        $twice = fn ($tax) => 2 * $tax;
        $other->clear();
        Log::info(Tone::Dark);
        return tax($this->sum() + self::LIMIT);
    }

    private function sum(): int
    {
        return count($this->items);
    }

    public static function clear(): void {}
}

function tax(int $amount): float
{
    return $amount * RATE;
}

Route::get('/health', function () {
    Cart::clear();
});
