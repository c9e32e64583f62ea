(comment) @comment
(anonymous_function) @closure

; The text of `@doc "…"` is the doc comment of what follows.
(unary_operator "@" @attached (call target: (identifier) @_doc) (#match? @_doc "^(type)?doc$"))
(unary_operator "@" (call target: (identifier) @attached) (#match? @attached "^(type)?doc$"))
(unary_operator "@" (call target: (identifier) @_doc (arguments) @comment) (#match? @_doc "^(type)?doc$"))
(unary_operator "@" (call target: (identifier) @_attribute) (#match? @_attribute "^(spec|impl|deprecated|tag|decorate)$")) @attached

; alias Shop.Store, as: Db; alias Shop.{Item, Price}; import Enum, only: [sum: 1]
(call target: (identifier) @_alias (arguments . (alias) @source (keywords (pair value: (alias) @name))) (#eq? @_alias "alias")) @import
(call target: (identifier) @_alias (arguments . (dot left: (_) @source right: (tuple (alias) @name))) (#eq? @_alias "alias")) @import
(call target: (identifier) @_alias (arguments . (alias) @source @name .) (#match? @_alias "^(alias|require)$")) @import
(call target: (identifier) @_import (arguments . (alias) @source) (#match? @_import "^(import|use)$")) @import

(call
  target: (identifier) @_def
  (arguments . (alias) @name)
  (do_block . (unary_operator (call target: (identifier) @_doc (arguments [(string) (sigil)] @doc)))) @body
  (#eq? @_def "defmodule") (#eq? @_doc "moduledoc") (#set! dotted)) @definition.module
(call target: (identifier) @_def (arguments . (_) @name) (do_block)? @body (#eq? @_def "defmodule") (#set! dotted)) @definition.module
(call target: (identifier) @_def (arguments . (_) @name) (do_block) @body (#eq? @_def "defprotocol") (#set! dotted)) @definition.interface
(call
  target: (identifier) @_def
  (arguments . (_) @alias (keywords . (pair value: [(alias) (identifier) (list)] @name)))
  (do_block) @body
  (#eq? @_def "defimpl") (#set! dotted)) @definition.impl
(call target: (identifier) @_def (arguments . (_) @name .) (do_block) @body (#eq? @_def "defimpl") (#set! dotted)) @definition.impl

; The clauses of a function are one symbol.
(call
  target: (identifier) @_def
  (arguments .
    ; include head.scm
    (keywords)? @body)
  (do_block)? @body
  (#match? @_def "^def(p|np?|guardp?|delegate)?$") (#not-eq? @name "when") (#set! overload)) @definition.function
(call
  target: (identifier) @_def
  (arguments .
    ; include head.scm
    (keywords)? @body)
  (do_block)? @body
  (#match? @_def "^defmacrop?$") (#not-eq? @name "when") (#set! overload)) @definition.macro
(call target: (identifier) @name (arguments) (#match? @name "^def(struct|exception)$")) @definition.struct

; test "adds an item" do
(call target: (identifier) @_macro (arguments . (string) @name) (do_block) (#not-match? @_macro "^(case|if|unless|with|for)$")) @definition.call

; @type t :: …, @callback price(t) :: …, @limit 10
(unary_operator
  "@"
  (call target: (identifier) @_type (arguments (binary_operator left: [(identifier) @name (call target: (_) @name)] operator: "::")))
  (#match? @_type "^(typep?|opaque)$")) @definition.type
(unary_operator
  "@"
  (call
    target: (identifier) @_callback
    (arguments [
      (binary_operator left: (call target: (_) @name) operator: "::")
      (binary_operator left: (binary_operator left: (call target: (_) @name)) operator: "when")
    ]))
  (#match? @_callback "^(macro)?callback$")) @definition.function
(unary_operator
  "@"
  (call target: (identifier) @name (arguments) @body)
  (#not-match? @name "^((module|type)?doc|spec|impl|deprecated|tag|decorate|typep?|opaque|(macro)?callback)$")
  (#set! prefix "@")) @definition.variable
