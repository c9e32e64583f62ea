# Prints, for each file, whether Ruby compiles it.
$VERBOSE = nil
ARGV.each do |path|
  RubyVM::InstructionSequence.compile(File.read(path, encoding: 'UTF-8'))
  puts true
rescue SyntaxError
  puts false
end
