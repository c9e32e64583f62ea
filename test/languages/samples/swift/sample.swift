import Foundation
import struct Shop.Item

let limit = 10
typealias Rule = (Item) -> Bool

/// Rounds to cents.
func round(_ value: Double) -> Double {
    let scaled = value * 100
    return scaled / 100
}

protocol Priced {
    associatedtype Unit
    var currency: String { get }
    func total() -> Double
}

enum Status {
    case open, paid
    case failed(reason: String)
}

struct Line {
    let item: Item
    var count = 1
}

@MainActor
final class Cart: Priced {
    private var lines: [Line] = []
    var size: Int {
        lines.count
    }

    init(lines: [Line]) {
        self.lines = lines
    }

    deinit {}

    @discardableResult
    public func total() -> Double {
        func fits(limit: Int) -> Bool { limit > 0 }
        return round(Double(self.size + limit))
    }

    subscript(index: Int) -> Line { lines[index] }

    static func == (a: Cart, b: Cart) -> Bool { a.size == b.size }
}

extension Cart: Equatable {
    func clear() {
        lines.forEach { line in print(line) }
    }
}

actor Till {
    func pay(_ cart: Cart) async {}
}
