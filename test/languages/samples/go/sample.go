package shop

import (
	"fmt"
	web "net/http"
	"testing"
)

// Rate is the tax rate.
const Rate = 0.2

var (
	limit, floor = 10, 0
)

type ID = string

// Store keeps things.
type Store interface {
	Save(id ID) error
}

// Cart holds items.
type Cart[T any] struct {
	items []T
	*web.Client
}

// Total sums.
func (c *Cart[T]) Total(other *Cart[T]) int {
	visit := func(item T) {}
	limit := sum(c.items, limit)
	other.Clear()
	fmt.Println("floor", visit)
	return limit
}

func (c Cart[T]) Clear() { c.Total(nil) }

func sum(items []any, floor int) int {
	return floor * Rate
}

func TestCart(t *testing.T) {
	t.Run("is empty", func(t *testing.T) {
		sum(nil, floor)
	})
}
