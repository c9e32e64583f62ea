using System.Linq;
using Id = System.Guid;

namespace Shop.Orders;

public delegate void Changed(Cart cart);

public interface IPriced
{
    int Price();
}

public record Line(string Name, int Count);

/// <summary>A cart.</summary>
[Serializable]
public class Cart : IPriced
{
    private const int Limit = 10;
    public Id Owner { get; set; }
    public int Size => Sum(0);
    public int this[int index] => index;

    public Cart(int size) : base(size) { }

    /// <summary>Sums.</summary>
    [Pure]
    public int Price()
    {
        int Twice(int Limit) => 2 * Limit;
        other?.Clear();
        return Twice(this.Sum(Size));
    }

#if DEBUG
    int Sum(int first) => first + Limit;
#endif
    int Sum(string first, int second) => (int)Tone.Dark;

    void Clear() { }

    public static Cart operator +(Cart a, Cart b) => a;

    ~Cart() { }

    enum Tone { Dark, Light }
}
