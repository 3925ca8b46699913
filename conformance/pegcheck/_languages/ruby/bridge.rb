# frozen_string_literal: true

# The bridge for Ruby: it calls one entry of a file for pegcheck. See ../protocol.py.
# It needs only the standard library, of Ruby 2.7 or later.

if (RUBY_VERSION.split(".").map(&:to_i) <=> [2, 7]) < 0
  abort "--call needs Ruby 2.7 or later, and this is #{RUBY_VERSION}. Name one with --interpreter."
end

begin
  require "json"
rescue LoadError # Some systems have it only as a gem.
  require "rubygems"
  require "json"
end
require_relative "colors"
require_relative "loader"
require_relative "table"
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
      table.fill(*Values.argument(request.values_at("secrets", "guesses")))
      { is: "table", outcomes: table.outcomes.keys, indexes: [table.indexes.pack("v*")].pack("m0") }
    end
  end

  # A call that hangs is killed from outside, so the line has to be told beforehand.
  def self.watch(thread)
    Thread.new do
      told = nil
      loop do
        call = @call
        IO.select(nil, nil, nil, 0.2) # The game's own sleep is skipped.
        next unless call.is_a?(Array) && call.equal?(@call) && !call.equal?(told)

        frame = thread.backtrace_locations.find { |each| Loader.files.include?(each.path) }
        STDERR.puts("[pegcheck: still running at #{File.basename(frame.path)}:#{frame.lineno}]") if frame
        told = call
      end
    end
  end

  def self.serve(entry)
    requests, replies = Terminal.take_over
    bridge = Bridge.new(entry)
    watch(Thread.current)
    requests.each_line { |line| replies.write(JSON.generate(bridge.answer(@call = JSON.parse(line))), "\n") }
    Process.exit!(0) # Without the handlers of at_exit, one of which may start a web server.
  end
end

Pegcheck.serve(JSON.parse(ARGV.shift))
