<?php
// Prints one JSON line per file: its types, functions, and the methods that are not members of an interface.
// The first argument is PHP-Parser's autoloader.
use PhpParser\{Node, NodeFinder, ParserFactory};
use PhpParser\Node\Stmt;

error_reporting(E_ALL & ~E_DEPRECATED);
require $argv[1];

$parser = (new ParserFactory())->create(ParserFactory::PREFER_PHP7);
$declares = fn (Node $node) => $node instanceof Stmt\ClassLike || $node instanceof Stmt\Function_;
foreach (array_slice($argv, 2) as $path) {
    $found = [];
    foreach ((new NodeFinder())->find($parser->parse(file_get_contents($path)), $declares) as $outer) {
        $hasMethods = $outer instanceof Stmt\ClassLike && !$outer instanceof Stmt\Interface_;
        foreach ([$outer, ...($hasMethods ? $outer->getMethods() : [])] as $node) {
            if ($node->name === null) continue;
            $kind = $node instanceof Stmt\ClassLike ? 'class' : 'function';
            $found[] = ['name' => $node->name->name, 'kind' => $kind, 'line' => $node->name->getStartLine(), 'to' => $node->getEndLine()];
        }
    }
    echo json_encode($found), "\n";
}
