# frozen_string_literal: true

# The bridge for Ruby: it calls one entry of a file for pegcheck. See ../protocol.py.
# It needs only the standard library, of Ruby 2.7 or later.

require "json"
require_relative "colors"
require_relative "loader"
require_relative "terminal"
require_relative "values"

module Pegcheck
  # Turns the text after the colon of --call into something to call.
  module Entries
    NAME = /\A(?:([A-Z][\w:]*)(\.|::|#))?([a-z_]\w*[?!]?)\z/.freeze
    MAIN = TOPLEVEL_BINDING.receiver

    def self.new_scope
      TOPLEVEL_BINDING.dup
    end

    def self.evaluate(text, scope = new_scope)
      scope.eval(text, "--call")
    end

    # The function, and its parameters as Method#parameters gives them.
    def self.resolve(text)
      owner, separator, name = NAME.match(text)&.captures
      return instance_function(evaluate(owner), name) if separator == "#"

      function =
        if owner then evaluate(owner).method(name)
        elsif name && !TOPLEVEL_BINDING.local_variable_defined?(name.delete("?!")) then MAIN.method(name)
        elsif text.match?(/\A(->|lambda\b|proc\b)/) || !text.match?(/\b(secret|guess)\b/) then evaluate(text)
        else evaluate("->(secret, guess) { #{text}\n}")
        end
      raise TypeError, "#{text} is not a function" unless function.respond_to?(:parameters)

      [function, function.parameters]
    end

    # Each call gets a new object. It is left uninitialized if `new` needs arguments or a player.
    def self.instance_function(owner, name)
      parameters = owner.instance_method(name).parameters
      owner = Class.new.include(owner) unless owner.is_a?(Class)
      maker = Terminal.outcome { owner.new && nil }[:is] == "returned" ? :new : :allocate
      [->(*arguments) { owner.public_send(maker).__send__(name, *arguments) }, parameters]
    end
  end

  # Answers requests.
  class Bridge
    POSITIONAL = %i[req opt rest].freeze

    def initialize(entry)
      @entry = entry
      Loader.load_main(entry["location"], entry["root"], entry["skip"])
      @function, @parameters = entry["start"] ? [nil, []] : Entries.resolve(entry["expression"])
      accept_keywords
    rescue ScriptError, StandardError => e
      @problem = { is: "problem", error: Values.error(e), defines: Loader.method_names, stopped: Loader.stopped }
    end

    def answer(request)
      return @problem if @problem
      return Terminal.echo { @function.call(*Values.argument(request)) } if request.is_a?(Array)

      case request["op"]
      when "describe" then description
      when "pairs" then table(request)
      when "start" then Terminal.echo { start(Values.argument(request["secret"])) }
      when "guess" then Terminal.echo { guess(Values.argument(request["guess"])) }
      end
    end

    private

    def accept_keywords
      names = @parameters.select { |kind, _| kind == :keyreq }.map(&:last)
      return if names.empty? || @parameters.any? { |kind, _| kind == :req }

      function = @function
      @function = ->(*arguments) { function.call(**names.zip(arguments).to_h) }
      @parameters = names.map { |name| [:req, name] }
    end

    def description
      positional = @parameters.select { |kind, _| POSITIONAL.include?(kind) }
      parameters = positional.map { |kind, name| { name: name.to_s, optional: kind == :opt, rest: kind == :rest } }
      { is: "description", parameters: parameters, constants: constants, file: Loader.files.first,
        stopped: Loader.stopped }
    end

    def constants
      lists = Loader.constant_values.map { |value| value.is_a?(Hash) ? value.keys : value }.grep(Array)
      lists = lists.select { |list| list.size <= 100 && (list.all?(String) || list.all?(Symbol)) }
      lists.map { |list| list.map { |name| name.is_a?(Symbol) ? ":#{name}" : Values.plain(name) } }
    end

    def start(secret)
      @scope = Entries.new_scope
      @scope.local_variable_set(:secret, secret) unless secret.nil?
      Entries.evaluate(@entry["start"], @scope)
    end

    def guess(code)
      @scope.local_variable_set(:guess, code)
      Entries.evaluate(@entry["expression"], @scope)
    end

    def table(request)
      table = Table.new(@function, request["guess_first"], request["extra"] || [])
      guesses = request["guesses"].map { |code| Values.copier(code) }
      request["secrets"].each { |code| table.add_row(Values.copier(code), guesses) }
      { is: "table", outcomes: table.outcomes.keys, indexes: [table.indexes.pack("v*")].pack("m0") }
    end
  end

  # The outcomes of many calls: each distinct one once, and an index for each call.
  class Table
    attr_reader :outcomes, :indexes

    def initialize(function, guess_first, extra)
      @function = extra.empty? ? function : ->(first, second) { function.call(first, second, *extra) }
      @guess_first = guess_first
      @outcomes = {}
      @indexes = []
      @seen = {} # Nested hashes that lead from the parts of a result to its index.
    end

    def add_row(secret, guesses)
      last = @indexes.size + guesses.size
      until @indexes.size == last
        # Guarding each call is slow, so a row shares one guard until a call breaks it.
        outcome = Terminal.outcome { add_calls(secret, guesses.last(last - @indexes.size)) }
        @indexes << index(outcome) unless @indexes.size == last
      end
    end

    private

    def add_calls(secret, guesses)
      printed = Terminal::PRINTED
      guesses.each do |guess|
        value = @guess_first ? @function.call(guess.call, secret.call) : @function.call(secret.call, guess.call)
        @indexes << ((printed.empty? && @seen.dig(value.class, *parts(value))) || new_index(value))
      end
      nil
    end

    # Ruby is slow to hash a whole Array or Hash, and quick with numbers and symbols.
    def parts(value)
      case value
      when Array then [value.size, *value]
      when Hash then value.flatten.unshift(value.size)
      when Struct then value.to_a
      else
        names = value.instance_variables
        names.empty? ? [0, value] : [names.size, *names, *names.map { |name| value.instance_variable_get(name) }]
      end
    end

    def new_index(value)
      printed = Terminal.take_printed
      found = index({ is: "returned", value: Values.plain(value), printed: printed })
      if printed.empty? && Values.literal?(parts(value))
        *path, last = value.class, *Marshal.load(Marshal.dump(parts(value)))
        path.reduce(@seen) { |inner, part| inner[part] ||= {} }[last] = found
      end
      found
    end

    def index(outcome)
      @outcomes[outcome] ||= @outcomes.size
    end
  end

  def self.serve(entry)
    requests, replies = Terminal.take_over
    bridge = Bridge.new(entry)
    requests.each_line { |line| replies.write(JSON.generate(bridge.answer(JSON.parse(line))), "\n") }
    Process.exit!(0) # Without the handlers of at_exit, one of which may start a web server.
  end
end

Pegcheck.serve(JSON.parse(ARGV.shift))
