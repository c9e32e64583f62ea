(comment) @comment
(heredoc_beginning) @heredoc
(heredoc_body) @heredoc.body
[(lambda) (block) (do_block)] @closure

; require 'json'
((call method: (identifier) @_method arguments: (argument_list . (string) @source)) @import
  (#match? @_method "^require(_relative)?$"))

((class name: (_) @name body: (_)? @body) @definition.class (#set! qualified))
((module name: (_) @name body: (_)? @body) @definition.module (#set! qualified))
(method name: (_) @name body: (_)? @body) @definition.function
; def self.create, def Cart.create
(singleton_method object: (_) @owner name: (_) @name body: (_)? @body) @definition.method
; memoize def total, and Sorbet's sig { void } above a method
(call !receiver arguments: (argument_list . [(method) (singleton_method)] @wrapped .)) @wrapper
((call !receiver method: (identifier) @_method !arguments block: (_)) @attached (#eq? @_method "sig"))
(alias name: (_) @name) @definition.function

; format = ->(n) { n.to_s }
(assignment left: [(identifier) (constant)] @name right: (lambda body: (_) @body)) @definition.function

; Point = Struct.new(:x) do ... end
(assignment left: (constant) @name right: (call receiver: (constant) @_maker block: (_) @body) (#match? @_maker "^(Struct|Class|Data)$")) @definition.class

; it 'adds an item' do, task :build do, describe Cart do
(call method: (_) @_method arguments: (argument_list . [(string) (simple_symbol) (constant) (scope_resolution)] @name) block: (do_block)
  (#not-match? @_method "^(g?sub!?|each.*|open|new|fetch|inject|reduce|scan|chdir|glob|foreach|popen.*)$")) @definition.call

; let(:cart) { Cart.new }, scope :active, -> { where(active: true) }
(call !receiver arguments: (argument_list . [(string) (simple_symbol)] @name .) block: (block)) @definition.call
(call !receiver arguments: (argument_list . [(string) (simple_symbol)] @name . (lambda))) @definition.call

; attr_reader :items, :owner
((call !receiver method: (identifier) @_method arguments: (argument_list (simple_symbol) @name)) @definition.field
  (#match? @_method "^attr_(reader|writer|accessor)$"))
(assignment left: [(constant) (global_variable) (class_variable)] @name right: (_) @body) @definition.variable
(assignment left: (left_assignment_list (constant) @name) right: (_) @body) @definition.variable
(operator_assignment left: (constant) @name operator: "||=" right: (_) @body) @definition.variable
