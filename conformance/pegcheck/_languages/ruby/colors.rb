# frozen_string_literal: true

module Pegcheck
  # Stands in for the gems that colour text. It keeps the colours, since they may be all that tells
  # a black peg from a white one.
  module Colors
    GEMS = /\A(colou?ri[sz]e|colorized_string|colored2?|rainbow|paint|pastel|term.ansicolor)\b/.freeze
    BASIC = %w[black red green yellow blue magenta cyan white].each_with_index.to_h
    STYLES = { "bold" => 1, "bright" => 1, "dim" => 2, "italic" => 3, "underline" => 4, "blink" => 5,
               "swap" => 7, "inverse" => 7, "default" => 39, "grey" => 90, "gray" => 90,
               "orange" => 33 }.freeze

    # An installed gem gives no colours without a terminal, unless it is forced to.
    ENV.update("CLICOLOR_FORCE" => "1", "COLORTERM" => "truecolor", "NO_COLOR" => nil)

    # The terminal's code for a name such as red, light_red, on_red or #538d4e.
    def self.code(name)
      background, light, color = /\A(on_)?(light_|bright_)?(.*)\z/m.match(name.to_s).captures
      if (channels = /\A#?(\h\h)(\h\h)(\h\h)\z/.match(color)&.captures)
        return [background ? 48 : 38, 2, *channels.map(&:hex)].join(";")
      end

      base = BASIC[color] ? BASIC[color] + (light ? 90 : 30) : STYLES[color]
      base && base + (background ? 10 : 0)
    end

    def self.paint(text, *styles)
      names = styles.flat_map do |style|
        style.is_a?(Hash) ? style.map { |part, name| part == :background ? "on_#{name}" : name } : [style]
      end
      codes = names.filter_map { |name| code(name) }
      codes.empty? ? text.to_s : "\e[#{codes.join(';')}m#{text}\e[0m"
    end

    # Whether the missing gem is one that only colours text.
    def self.replace(gem)
      case gem[GEMS]
      when "rainbow" then Object.define_method(:Rainbow) { |text| text.to_s }
      when "paint" then Object.const_set(:Paint, method(:paint)) unless Object.const_defined?(:Paint)
      when "pastel" then Object.const_set(:Pastel, Pastel) unless Object.const_defined?(:Pastel)
      when "colorized_string" then Object.const_set(:ColorizedString, :to_s.to_proc)
      end
      gem.match?(GEMS)
    end

    # Every string has these, since a file often relies on the main file to require the gem.
    module Strings
      def method_missing(name, *styles)
        case name
        when :colorize, :color, :foreground, :fg then styles.empty? ? super : Colors.paint(self, *styles)
        when :background, :bg then Colors.paint(self, "on_#{styles.first}")
        when :uncolorize then gsub(/\e\[[\d;]*m/, "")
        else Colors.code(name) ? Colors.paint(self, name) : super
        end
      end
    end
    String.include(Strings)

    # pastel.red.bold("text")
    class Pastel
      def initialize(*styles, **)
        @styles = styles
      end

      def decorate(text, *styles)
        Colors.paint(text, *styles)
      end

      def method_missing(name, *texts)
        return super unless Colors.code(name)

        texts.empty? ? Pastel.new(*@styles, name) : Colors.paint(texts.join, *@styles, name)
      end
    end
  end
end
