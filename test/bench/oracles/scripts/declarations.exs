# Prints one JSON line per file: its modules, functions and macros. Adjacent clauses of one name count once.
defmodule Declarations do
  @functions [:def, :defp, :defmacro, :defmacrop, :defguard, :defguardp, :defdelegate]

  # A protocol's functions are interface members, which the benchmark leaves out.
  def of({:defprotocol, meta, [{:__aliases__, _, parts} | _]}), do: [entry(List.last(parts), "module", meta)]

  def of({:defmodule, meta, [{:__aliases__, _, parts} | rest]}),
    do: [entry(List.last(parts), "module", meta) | of(rest)]

  def of({kind, meta, [head | rest]}) when kind in @functions do
    case name(head) do
      nil -> of(rest)
      name -> [entry(name, "function", meta) | of(rest)]
    end
  end

  def of({left, _, right}), do: of(left) ++ of(right)
  def of({left, right}), do: of(left) ++ of(right)
  def of(list) when is_list(list), do: Enum.flat_map(list, &of/1)
  def of(_), do: []

  defp name({:when, _, [head | _]}), do: name(head)
  defp name({name, _, _}) when is_atom(name) and name != :unquote, do: name
  defp name(_), do: nil

  defp entry(name, kind, meta),
    do: %{name: to_string(name), kind: kind, line: meta[:line], to: meta[:end][:line]}
end

for path <- System.argv() do
  path
  |> File.read!()
  |> Code.string_to_quoted!(token_metadata: true, emit_warnings: false)
  |> Declarations.of()
  |> Enum.chunk_by(&{&1.name, &1.kind})
  |> Enum.map(fn [first | _] = clauses -> %{first | to: List.last(clauses).to} end)
  |> JSON.encode!()
  |> IO.puts()
end
