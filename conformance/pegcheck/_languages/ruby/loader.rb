# frozen_string_literal: true

require "timeout"

module Pegcheck
  # Runs the user's files a top-level statement at a time, so that a game costs only its statement.
  module Loader
    # How long a statement may run: one that defines or assigns something, and any other.
    DEFINITION_SECONDS = 15
    OTHER_SECONDS = 3
    DEFINITION = /\A\s*(class |module |def |require|[$@]?\w+ *=[^=])/.freeze
    MOST_FILES = 200

    # Sends the project's own files through the loader. A missing gem is noted, and loading goes on.
    module Requires
      private

      def require_relative(name)
        from = caller_locations(1, 1).first.path
        path = File.expand_path(name.to_s, File.dirname(from))
        Loader.require_from(from, path) { Kernel.require(path) }
      end

      def require(name)
        Loader.require_from(caller_locations(1, 1).first.path, name.to_s) do
          Loader.load_rubygems
          super(name)
        end
      end

      def gem(*)
        Loader.load_rubygems
        super
      end
    end

    # A file may use a class that only the game's main file requires.
    # An entry may also say Board for Mastermind::Board.
    module Autoload
      def const_missing(name)
        in_entry = caller_locations(1, 1).first&.path == "--call"
        owner = Loader.owner_of(name) if in_entry
        return owner.const_get(name) if owner

        path = Loader.file_defining(name)
        return super unless (path && Loader.run_once(path)) || Loader.load_rubygems

        ((Loader.owner_of(name) if in_entry) || self).const_get(name)
      end
    end

    class << self
      attr_reader :files, :stopped

      def load_main(location, root, skip)
        @root = File.realpath(root)
        @skip = skip
        @files = []
        @stopped = []
        main = File.realpath(location)
        @folders = [@root, File.join(@root, "lib"), File.dirname(main)]
        Object.include(Requires)
        Module.prepend(Autoload)
        run_once(main)
      end

      # The block requires it in the usual way.
      def require_from(from, name)
        return yield unless from == "--call" || @files.include?(from)

        paths = @folders.map { |folder| File.expand_path("#{name.delete_suffix('.rb')}.rb", folder) }
        path = paths.find { |each| File.file?(each) }
        begin
          path ? run_once(File.realpath(path)) : yield
        rescue LoadError => e
          @stopped << { place: @place, why: "raised", error: Values.error(e) } unless Colors.replace(name)
          false
        end
      end

      # Ruby starts without it, in a fifth of the time, since few scorers use a gem or RbConfig.
      def load_rubygems
        return false if @has_rubygems

        @has_rubygems = true
        Kernel.require("rubygems")
      end

      def owner_of(name)
        (@owners ||= {})[name] ||= modules.find { |each| each.const_defined?(name, false) }
      end

      def file_defining(name)
        @sources ||= Dir.glob("{*.rb,lib/**/*.rb,src/**/*.rb}", base: @root).first(MOST_FILES).to_h do |path|
          [File.join(@root, path), File.binread(File.join(@root, path))]
        end
        definition = /^\s*((class|module) +#{name}\b|#{name} *=[^=])/
        (@sources.keys - @files).find { |path| @sources[path].match?(definition) }
      end

      def run_once(path)
        return false if @files.include?(path)

        @files << path
        source = File.read(path, encoding: "BOM|UTF-8").scrub
        magic = source[/\A(\s*#.*\n)*/][/^#.*frozen_string_literal.*/]
        statements(path, source).each { |line, text| run("#{magic}\n#{text}", path, line) }
        true
      end

      # The classes and modules that the user's files define, at any depth.
      def modules(owner = Object)
        inner = own_constants(owner).select { |name, value| value.is_a?(Module) && value.name&.end_with?(name.to_s) }
        inner = inner.values.select { |each| owner == Object || each.name.start_with?("#{owner}::") }
        inner.flat_map { |each| [each, *modules(each)] }
      end

      def constant_values
        [Object, *modules].flat_map { |owner| own_constants(owner).values }
      end

      def method_names
        functions = Object.private_instance_methods(false).select do |name|
          @files.include?(Object.instance_method(name).source_location&.first)
        end
        functions + modules.flat_map do |owner|
          methods = owner.instance_methods(false) + owner.private_instance_methods(false) - [:initialize]
          owner.singleton_methods(false).map { |name| "#{owner}.#{name}" } + methods.map { |name| "#{owner}##{name}" }
        end
      end

      private

      def own_constants(owner)
        names = owner.constants(false).select { |name| @files.include?(owner.const_source_location(name)&.first) }
        names.to_h { |name| [name, owner.const_get(name)] }
      end

      # The first line and the text of each top-level statement.
      def statements(path, source)
        RubyVM::InstructionSequence.compile(source, File.basename(path)) # Its syntax error has a place.
        body = RubyVM::AbstractSyntaxTree.parse(source).children.last
        starts = body&.type == :BLOCK ? body.children.compact.drop(1).map(&:first_lineno) : []
        lines = source.lines
        first = 1
        [*starts, lines.size + 1].filter_map do |following|
          text = lines[first - 1...following - 1].join
          next unless whole?(text)

          [first, text].tap { first = following }
        end
      end

      # The tree lists the statements inside `begin ... end` as if they stood at the top.
      def whole?(text)
        RubyVM::InstructionSequence.compile(text)
      rescue SyntaxError
        false
      end

      def run(text, path, line)
        code = text.sub(/\A(\s*(#.*)?\n)*/, "")
        place = @place = "#{File.basename(path)}:#{line - 1 + text.count("\n") - code.count("\n")}"
        return if @skip.include?(place)

        overran = false
        outcome = Terminal.outcome do
          Timeout.timeout(code.match?(DEFINITION) ? DEFINITION_SECONDS : OTHER_SECONDS) do
            TOPLEVEL_BINDING.eval(text, path, line - 1) && nil
          end
        rescue Timeout::Error
          overran = true
        end
        note(place, overran ? { is: "overran" } : outcome)
      end

      def note(place, outcome)
        exit_error = { classes: ["SystemExit"], message: "" }
        case outcome[:is]
        when "exited" then @stopped << { place: place, why: "raised", error: exit_error }
        when "raised", "waited", "overran" then @stopped << { place: place, why: outcome[:is], error: outcome[:error] }
        end
      end
    end
  end
end
