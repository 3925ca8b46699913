package pegcheck;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** The bridge for Java: it calls one entry of a file for pegcheck. See ../protocol.py. */
public final class Bridge {
    private final List<String> parameters = new ArrayList<>(List.of("secret", "guess"));
    private final List<Type> types = new ArrayList<>();
    private Parser.Expression start, expression;
    private Map<String, Object> game = new HashMap<>();
    private final Map<String, Object> variables = new HashMap<>();
    private Object problem;

    /**
     * The arguments are the folder of classes, the file, its classes, the entry and maybe a start.
     */
    private static volatile String call = ""; // The latest request.

    /** A call that hangs is killed from outside, so the line has to be told beforehand. */
    private static void watch(Thread thread) {
        Thread watcher = new Thread(() -> {
            for (String told = null;;) {
                String before = call;
                java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
                if (before != call || before == told || !before.startsWith("[")) continue;
                String place = place(thread.getStackTrace());
                if (!place.isEmpty())
                    System.err.println("[pegcheck: still running at " + place + "]");
                told = before;
            }
        });
        watcher.setDaemon(true);
        watcher.start();
    }

    /** The innermost line of the user's code, if any. */
    private static String place(StackTraceElement... frames) {
        for (StackTraceElement frame : frames) {
            if (Members.CLASSES.stream().anyMatch(
                    type -> type.getName().equals(frame.getClassName())))
                return frame.getFileName() + ":" + frame.getLineNumber();
        }
        return "";
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        Terminal.takeOver();
        Bridge bridge = new Bridge();
        try {
            Members.load(Paths.get(arguments[0]), Arrays.asList(arguments[2].split(",")));
            bridge.resolve(arguments[3], arguments.length > 4 ? arguments[4] : null);
        } catch (Throwable error) {
            bridge.problem =
                Json.object("is", "problem", "error", error(error), "defines", methodNames());
        }
        watch(Thread.currentThread());
        for (String line; (line = requests.readLine()) != null;) {
            call = line;
            Object reply = bridge.problem != null ? bridge.problem
                                                  : bridge.answer(Json.parse(line), arguments[1]);
            replies.write(Json.write(reply, new StringBuilder())
                    .append('\n')
                    .toString()
                    .getBytes(StandardCharsets.UTF_8));
        }
        Runtime.getRuntime().halt(0); // Threads that the game started must not hold the process up.
    }

    private void resolve(String entry, String startText) throws ClassNotFoundException {
        String[] names = entry.split("[.#]");
        if (startText == null && entry.matches("[\\p{L}\\w$.#]+")) {
            String name = names[names.length - 1];
            Class<?> owner = names.length > 1 ? Members.type(names[names.length - 2])
                                              : Parser.ownerOfMethod(name);
            Method method =
                Members.methods(owner, name)
                    .stream()
                    .min(Comparator.comparing(each -> Math.abs(each.getParameterCount() - 2)))
                    .orElseThrow(() -> new Members.Missing("method", name));
            Class.forName(owner.getName()); // What it prints as it loads is no part of a call.
            parameters.clear();
            for (Parameter parameter : method.getParameters()) {
                parameters.add(parameter.getName());
                types.add(parameter.getParameterizedType());
            }
            entry = owner.getSimpleName() + "." + name + "(" + String.join(", ", parameters) + ")";
        }
        List<String> known = new ArrayList<>(parameters);
        if (startText != null) start = Parser.parse(startText, known);
        expression = Parser.parse(entry, known);
    }

    private Object answer(Object request, String file) throws IllegalAccessException {
        if (request instanceof List) return echo(call(((List<?>) request).toArray()));
        Map<?, ?> members = (Map<?, ?>) request;
        switch ((String) members.get("op")) {
            case "pairs":
                return table(members);
            case "start":
                game = new HashMap<>();
                game.put("secret", new Codes.Code(members.get("secret")));
                return echo(outcome(start, game));
            case "guess":
                game.put("guess", new Codes.Code(members.get("guess")));
                return echo(outcome(expression, game));
            default:
                return description(file);
        }
    }

    private Object description(String file) throws IllegalAccessException {
        List<Object> described = new ArrayList<>(), enums = new ArrayList<>();
        for (String name : parameters) described.add(Json.object("name", name));
        for (Type type : types) {
            List<String> names = Codes.colorNames(Codes.raw(Codes.itemType(type)));
            if (!names.isEmpty() && !enums.contains(names)) enums.add(names);
        }
        return Json.object("is", "description", "parameters", described, "constants", constants(),
            "enums", enums, "file", file);
    }

    /** Every enum, and the constants of java.awt.Color if a field has that type. */
    private static List<Object> constants() throws IllegalAccessException {
        List<Object> found = new ArrayList<>();
        for (Class<?> type : Members.CLASSES) {
            List<Class<?>> kinds = new ArrayList<>(type.isEnum() ? List.of(type) : List.of());
            for (Field field : Members.fields(type)) {
                Class<?> item = Codes.raw(Codes.itemType(field.getGenericType()));
                if (item.getName().equals("java.awt.Color")) kinds.add(item);
            }
            for (Class<?> kind : kinds) {
                List<String> names = Codes.colorNames(kind);
                if (!found.contains(names)) found.add(names);
            }
        }
        return found;
    }

    private Object table(Map<?, ?> request) {
        List<?> secrets = (List<?>) request.get("secrets"),
                guesses = (List<?>) request.get("guesses");
        List<Object> listed = new ArrayList<>(List.of(0, 0));
        if (request.containsKey("extra")) listed.addAll((List<?>) request.get("extra"));
        Object[] arguments = listed.toArray();
        int secretAt = Boolean.TRUE.equals(request.get("guess_first")) ? 1 : 0;
        Map<Object, Integer> outcomes = new LinkedHashMap<>(), byValue = new HashMap<>();
        ByteBuffer indexes =
            ByteBuffer.allocate(2 * secrets.size() * guesses.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (Object secret : secrets) {
            for (Object guess : guesses) {
                arguments[secretAt] = secret;
                arguments[1 - secretAt] = guess;
                Map<String, Object> outcome = call(arguments);
                // Most outcomes differ in their value alone, which is quicker to look up.
                Object value = outcome.size() == 2 ? outcome.get("value") : null;
                Integer index = value == null ? null : byValue.get(value);
                if (index == null) {
                    index = outcomes.computeIfAbsent(outcome, unseen -> outcomes.size());
                    if (value != null) byValue.put(value, index);
                }
                indexes.putShort(index.shortValue());
            }
        }
        String encoded = Base64.getEncoder().encodeToString(indexes.array());
        return Json.object(
            "is", "table", "outcomes", new ArrayList<>(outcomes.keySet()), "indexes", encoded);
    }

    private Map<String, Object> call(Object[] arguments) {
        for (int i = 0; i < arguments.length && i < parameters.size(); i++) {
            variables.put(parameters.get(i), new Codes.Code(arguments[i]));
        }
        return outcome(expression, variables);
    }

    private static Map<String, Object> outcome(
        Parser.Expression expression, Map<String, Object> variables) {
        Map<String, Object> outcome;
        Terminal.takePrinted();
        try {
            outcome = Json.object(
                "is", "returned", "value", Codes.plain(expression.evaluate(variables), 0));
        } catch (Terminal.Waited waited) {
            outcome = Json.object("is", "waited");
        } catch (Terminal.Exited exited) {
            outcome = Json.object("is", "exited", "status", exited.status);
        } catch (Throwable error) {
            outcome = Json.object("is", "raised", "error", error(error));
        }
        String printed = Terminal.takePrinted();
        if (!printed.isEmpty()) outcome.put("printed", printed);
        return outcome;
    }

    private static Object echo(Map<String, Object> outcome) {
        System.err.print(outcome.getOrDefault("printed", ""));
        return outcome;
    }

    private static Object error(Throwable error) {
        String message = error.getMessage() == null ? "" : error.getMessage();
        List<String> classes = new ArrayList<>();
        Map<String, Object> found = Json.object(
            "classes", classes, "message", message.substring(0, Math.min(message.length(), 500)));
        if (error instanceof Codes.WrongType)
            found.put("kind", "wrong-type");
        else if (error instanceof Parser.BadSyntax)
            found.put("kind", "syntax");
        else if (error instanceof Members.Missing)
            found.putAll(
                Json.object("kind", "missing-name", "name", ((Members.Missing) error).name));
        else
            for (Class<?> type = error.getClass(); type != Object.class;
                type = type.getSuperclass())
                classes.add(type.getSimpleName());
        StackTraceElement[] frames = error.getStackTrace();
        found.put("place", place(frames));
        found.put("by_mistake", frames.length > 0 && place(frames[0]).isEmpty());
        return found;
    }

    private static List<String> methodNames() {
        TreeSet<String> names = new TreeSet<>();
        for (Class<?> type : Members.CLASSES) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic() && !type.isEnum())
                    names.add(type.getSimpleName() + "." + method.getName());
            }
        }
        return new ArrayList<>(names);
    }
}
