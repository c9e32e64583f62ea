<?php
// Prints, for each file, whether PHP parses it.
foreach (array_slice($argv, 1) as $path) {
    try {
        @token_get_all(file_get_contents($path), TOKEN_PARSE);
        echo "true\n";
    } catch (CompileError) {
        echo "false\n";
    }
}
