# frozen_string_literal: true

module Pegcheck
  # The outcomes of many calls: each distinct one once, and an index for each call.
  class Table
    attr_reader :outcomes, :indexes

    def initialize(function, guess_first, extra)
      @function = extra.empty? ? function : ->(first, second) { function.call(first, second, *extra) }
      @guess_first = guess_first
      @outcomes = {}
      @indexes = []
      # Nested hashes that lead from the parts of a result to its index. Ruby is slow to hash a
      # whole Array or Hash, and quick with numbers and symbols.
      @arrays, @hashes, @others = {}, {}, {}
    end

    def fill(secrets, guesses)
      # A slice is the quickest copy, and is enough if no peg can be changed in place.
      @slices = (secrets + guesses).all? { |code| code.is_a?(Array) && code.none?(String) }
      secrets.each { |secret| add_row(secret, guesses) }
    end

    private

    def add_row(secret, guesses)
      last = @indexes.size + guesses.size
      until @indexes.size == last
        # Guarding each call is slow, so a row shares one guard until a call breaks it.
        outcome = Terminal.outcome { add_calls(secret, guesses.last(last - @indexes.size)) }
        @indexes << index(outcome) unless @indexes.size == last
      end
    end

    # Common results use no helper, since calling one costs a good part of what a scorer does.
    def add_calls(secret, guesses)
      printed = Terminal::PRINTED
      guesses.each do |guess|
        first = @slices ? secret[0, secret.size] : Values.copy(secret)
        second = @slices ? guess[0, guess.size] : Values.copy(guess)
        value = @guess_first ? @function.call(second, first) : @function.call(first, second)
        seen =
          if !printed.empty? then nil
          elsif Hash === value then @hashes.dig(value.size, *value.flatten)
          elsif Array === value then @arrays.dig(value.size, *value)
          else @others.dig(*parts(value))
          end
        @indexes << (seen || new_index(value))
      end
      nil
    end

    def parts(value)
      case value
      when Hash then [value.size, *value.flatten]
      when Array then [value.size, *value]
      when Struct then [value.class, *value.to_a]
      else
        names = value.instance_variables
        members = names.empty? ? [value] : names.map { |name| value.instance_variable_get(name) }
        [value.class, names.size, *names, *members]
      end
    end

    def new_index(value)
      printed = Terminal.take_printed
      found = index({ is: "returned", value: Values.plain(value), printed: printed })
      first, *rest = parts(value)
      if printed.empty? && Values.literal?(rest)
        *path, last = first, *Marshal.load(Marshal.dump(rest))
        seen = (@hashes if Hash === value) || (@arrays if Array === value) || @others
        path.reduce(seen) { |inner, part| inner[part] ||= {} }[last] = found
      end
      found
    end

    def index(outcome)
      @outcomes[outcome] ||= @outcomes.size
    end
  end
end
