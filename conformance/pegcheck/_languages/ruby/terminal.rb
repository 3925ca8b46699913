# frozen_string_literal: true

module Pegcheck
  # Stands in for the player's terminal: it keeps what is printed, and ends code that waits for input.
  module Terminal
    PRINTED = +""
    MOST_PRINTED = 1000
    READERS = %i[gets readline readlines read getc getch getbyte readchar each_line noecho raw].freeze

    # Private methods of every object, which the user's own methods of the same names replace.
    module Functions
      private

      %i[gets readline readlines].each { |name| define_method(name) { |*| Terminal.end_wait } }

      def sleep(*)
        Thread.current == Thread.main ? 0 : super # Timeout sleeps in a thread of its own.
      end

      def system(*command)
        command.join(" ").match?(/\A(clear|cls)\b/) || super
      end
    end

    # Returns the real input and output, which the user's code can no longer reach.
    def self.take_over
      streams = [STDIN.dup.set_encoding("UTF-8"), STDOUT.dup.binmode]
      streams.last.sync = true
      STDIN.reopen(File::NULL)
      STDOUT.reopen(File::NULL, "w")
      READERS.each { |name| STDIN.define_singleton_method(name) { |*| Terminal.end_wait } }
      STDOUT.define_singleton_method(:write) { |*texts| texts.sum { |text| Terminal.keep(text) } }
      Object.include(Functions)
      streams
    end

    # A game's `rescue` cannot stop a throw.
    def self.end_wait
      throw :pegcheck_waited
    end

    def self.keep(text)
      PRINTED << Values.plain(text.to_s)
      PRINTED.slice!(0...-MOST_PRINTED) if PRINTED.bytesize > 8 * MOST_PRINTED
      text.to_s.bytesize
    end

    def self.take_printed
      text = PRINTED[-MOST_PRINTED..] || PRINTED.dup
      PRINTED.clear
      text
    end

    # What came of running the block.
    def self.outcome
      PRINTED.clear
      catch(:pegcheck_waited) { return { is: "returned", value: Values.plain(yield), printed: take_printed } }
      { is: "waited", printed: take_printed }
    rescue SystemExit => e
      { is: "exited", status: e.status, printed: take_printed }
    rescue SignalException
      raise
    rescue Exception => e
      { is: "raised", error: Values.error(e), printed: take_printed }
    end

    # The same, and what it printed goes to stderr as well.
    def self.echo(&block)
      outcome(&block).tap { |found| STDERR.write(found[:printed]) }
    end
  end
end
