# frozen_string_literal: true

module Pegcheck
  # Turns Ruby values into JSON, and back.
  module Values
    DEEPEST = 5

    def self.plain(value, depth = 0)
      case value
      when nil, true, false, Integer then value
      when String, Symbol, Module, Float then plain_text(value)
      else depth > DEEPEST ? "..." : plain_parts(value, depth + 1)
      end
    end

    def self.plain_text(value)
      return value if value.is_a?(Float) && value.finite?

      value.to_s.dup.force_encoding("UTF-8").scrub
    end

    def self.plain_parts(value, depth)
      return value.map { |item| plain(item, depth) } if value.is_a?(Array)

      members(value).to_h { |name, member| [plain_text(name).to_s, plain(member, depth)] }
    end

    def self.members(value)
      return value.to_h if value.respond_to?(:to_h) && value.instance_variables.empty?
      return value.to_h if value.is_a?(Hash) || value.class.name == "OpenStruct"

      value.instance_variables.to_h { |name| [name[1..], value.instance_variable_get(name)] }
    end

    # Whether values that equal this one have the same JSON.
    def self.literal?(value)
      case value
      when Array then value.all? { |item| literal?(item) }
      when Hash then !value.default_proc && literal?(value.to_a)
      when nil, true, false, Integer, String, Symbol then true
      else false
      end
    end

    def self.argument(value)
      return value.map { |item| argument(item) } if value.is_a?(Array)

      value.is_a?(String) && value.match?(/\A:./) ? value[1..].to_sym : value
    end

    def self.copy(code)
      code.is_a?(Array) ? code.map(&:dup) : code.dup
    end

    def self.error(error)
      frames = error.backtrace_locations || []
      frame = frames.find { |each| Loader.files.include?(each.path) }
      {
        classes: error.class.ancestors.grep(Class).map(&:to_s) - %w[Object BasicObject],
        message: plain_text(error.message).lines.first.to_s.chomp[0, 500],
        place: frame ? "#{File.basename(frame.path)}:#{frame.lineno}" : "",
        **error_kind(error)
      }
    end

    def self.error_kind(error)
      case error
      when LoadError then { kind: "missing-package", name: error.path.to_s }
      when SyntaxError then { kind: "syntax" }
      when NoMethodError, TypeError then { kind: "wrong-type" }
      when NameError then { kind: "missing-name", name: error.name.to_s }
      else {}
      end
    end
  end
end
