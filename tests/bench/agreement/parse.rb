# Prints a line for each file: its first syntax error, or nothing. Like `ruby -c`, it runs none.
ARGV.each do |name|
  RubyVM::InstructionSequence.compile_file(name)
  puts
rescue SyntaxError, ArgumentError, EncodingError => error
  message = error.message.scrub
  puts message[/\^~* (.+)/, 1] || message.split.join(" ")
end
