# frozen_string_literal: true
require 'json'

RATE = 0.2

module Shop
  # A cart.
  class Cart < Base
    LIMIT = 10
    attr_reader :items, :owner

    # Finds one.
    def self.find(id)
      new(id)
    end

    def find(name)
      items.find { |size| size.clear }
    end

    def total(tax = RATE)
      sum(1) + size + tax + LIMIT
    end

    def size; end

    private def sum(n)
      <<~TEXT
def not_code
      TEXT
    end

    def clear!() = self.size

    class << self
      def empty?
        true
      end
    end
  end

  class Orders::Line; end
end

describe Shop::Cart do
  it 'adds an item' do
    Shop::Cart.empty?
  end
end
