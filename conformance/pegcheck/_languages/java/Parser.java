package pegcheck;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pegcheck.Access.FieldOf;
import pegcheck.Access.MethodOf;

/**
 * Turns an entry into an Expression. Entries are run by reflection and not compiled, so that they
 * reach private members, and so that a code can take the type of whatever it is given to.
 */
final class Parser {
    interface Expression {
        Object evaluate(Map<String, Object> variables) throws Throwable;
    }

    static final class BadSyntax extends RuntimeException {
        BadSyntax(String message) {
            super(message);
        }
    }

    private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\w$]+|\"[^\"]*\"|'.'|\\S");
    private static final int ROWS = 20;
    private static final String NAME = "[\\p{L}_$][\\p{L}\\w$]*";

    private final List<String> tokens = new ArrayList<>();
    private final List<String> variableNames;
    private int at;
    /** The last name that was read, which labels an item of a list. */
    private String label = "";

    private Parser(String text, List<String> variableNames) {
        for (Matcher token = TOKEN.matcher(text); token.find();) tokens.add(token.group());
        this.variableNames = variableNames;
    }

    /** The names that the text assigns to are added to `variableNames`. */
    static Expression parse(String text, List<String> variableNames) {
        Parser parser = new Parser(text, variableNames);
        List<Expression> statements = new ArrayList<>();
        do statements.add(parser.statement());
        while (parser.skip(";") && !parser.peek(0).isEmpty());
        parser.expect("");
        return variables -> {
            Object last = null;
            for (Expression statement : statements) last = statement.evaluate(variables);
            return last;
        };
    }

    private String peek(int ahead) {
        return at + ahead < tokens.size() ? tokens.get(at + ahead) : "";
    }

    private boolean skip(String token) {
        if (!peek(0).equals(token)) return false;
        at++;
        return true;
    }

    private void expect(String token) {
        if (!skip(token)) throw unexpected();
    }

    private BadSyntax unexpected() {
        return new BadSyntax(peek(0).isEmpty() ? "the entry ends too soon"
                                               : "an entry cannot have " + peek(0) + " there");
    }

    private String name() {
        if (!peek(0).matches(NAME)) throw unexpected();
        return tokens.get(at++);
    }

    private Expression statement() {
        if (peek(0).matches(NAME) && peek(1).matches(NAME) && peek(2).equals("="))
            at++; // Its type.
        if (peek(1).equals("=")
            && (variableNames.contains(peek(0)) || ownerOfField(peek(0)) == null)) {
            String name = name();
            expect("=");
            Expression value = sum();
            variableNames.add(name);
            return variables -> {
                variables.put(name, value.evaluate(variables));
                return null;
            };
        }
        Expression left = sum();
        if (!skip("=")) return left;
        if (!(left instanceof FieldOf))
            throw new BadSyntax("only a variable or a field can be assigned");
        Expression value = sum();
        return variables -> ((FieldOf) left).set(variables, value.evaluate(variables));
    }

    private Expression sum() {
        Expression total = peek(0).equals("-") ? variables -> 0 : chain();
        while (peek(0).equals("+") || peek(0).equals("-")) {
            int sign = tokens.get(at++).equals("+") ? 1 : -1;
            Expression left = total, right = chain();
            total = variables -> integer(left, variables) + sign * integer(right, variables);
            label = "";
        }
        return total;
    }

    private Expression chain() {
        Expression whole = primary();
        while (peek(0).equals(".") || peek(0).equals("[")) {
            Expression before = whole;
            if (skip("[")) {
                Expression index = sum();
                expect("]");
                whole =
                    variables -> Array.get(before.evaluate(variables), integer(index, variables));
            } else {
                at++;
                whole = member(before, name());
            }
        }
        return whole;
    }

    private Expression member(Expression owner, String name) {
        Expression found =
            skip("(") ? new MethodOf(owner, name, arguments()) : new FieldOf(owner, name);
        label = name;
        return found;
    }

    private Expression primary() {
        String token = peek(0);
        if (token.matches("\\d{1,9}|\".*\"|'.'|true|false|null")) {
            at++;
            Object value =
                token.startsWith("'") ? (Object) token.charAt(1) : Json.parse(token + " ");
            Object literal = value instanceof Long ? (Object) ((Long) value).intValue() : value;
            return variables -> literal;
        }
        if (skip("[")) return list();
        if (skip("new")) return creation();
        if (skip("(")) {
            Expression inner = sum();
            expect(")");
            return inner;
        }
        String name = label = name();
        if (name.equals("blank") && skip("(")) {
            Class<?> type = type();
            expect(")");
            return variables -> Members.blank(type);
        }
        if (name.equals("rows") && skip("(")) {
            Expression code = sum();
            expect(")");
            return variables
                -> new Codes.Code(
                    Collections.nCopies(ROWS, ((Codes.Code) code.evaluate(variables)).spelled));
        }
        if ((name.equals("copy") || name.equals("typed")) && ownerOfMethod(name) == null && skip("(")) {
            Expression code = sum();
            expect(")");
            return variables -> ((Codes.Code) code.evaluate(variables)).copy(name.equals("typed"));
        }
        if (variableNames.contains(name) && !peek(0).equals("("))
            return variables -> variables.get(name);
        Class<?> owner = peek(0).equals("(") ? ownerOfMethod(name) : ownerOfField(name);
        if (owner != null) return member(variables -> owner, name);
        at--;
        Class<?> type = type();
        return variables -> type;
    }

    private Class<?> type() {
        String name = name();
        Class<?> type = Members.type(name);
        if (type == null) throw new Members.Missing("class, method or variable", name);
        return type;
    }

    private Expression creation() {
        Class<?> type = type();
        if (skip("<"))
            while (!skip(">") && !peek(0).isEmpty()) at++;
        if (skip("(")) {
            List<Expression> arguments = arguments();
            List<Constructor<?>> constructors = Members.constructors(type);
            return variables
                -> Members.call(constructors, null, Access.evaluateAll(arguments, variables));
        }
        List<Expression> sizes = new ArrayList<>();
        do {
            expect("[");
            sizes.add(sum());
            expect("]");
        } while (peek(0).equals("["));
        return variables -> {
            int[] dimensions = new int[sizes.size()];
            for (int i = 0; i < dimensions.length; i++)
                dimensions[i] = integer(sizes.get(i), variables);
            return Array.newInstance(type, dimensions);
        };
    }

    private List<Expression> arguments() {
        List<Expression> found = new ArrayList<>();
        while (!skip(")")) {
            if (!found.isEmpty()) expect(",");
            found.add(sum());
        }
        return found;
    }

    /** Its items keep their names, which may say which count is which. */
    private Expression list() {
        Map<String, Expression> items = new LinkedHashMap<>();
        do {
            Expression item = sum();
            items.put(
                label.isEmpty() || items.containsKey(label) ? "value" + (items.size() + 1) : label,
                item);
        } while (skip(","));
        expect("]");
        return variables -> {
            Map<String, Object> values = new LinkedHashMap<>();
            for (String name : items.keySet())
                values.put(name, items.get(name).evaluate(variables));
            return values;
        };
    }

    static Class<?> ownerOfMethod(String name) {
        return Members.CLASSES.stream()
            .filter(type -> !Members.methods(type, name).isEmpty())
            .findFirst()
            .orElse(null);
    }

    private static Class<?> ownerOfField(String name) {
        for (Class<?> type : Members.CLASSES) {
            if (Members.fields(type).stream().anyMatch(
                    f -> Members.isStatic(f) && f.getName().equals(name)))
                return type;
        }
        return null;
    }

    private static int integer(Expression expression, Map<String, Object> variables)
        throws Throwable {
        return (Integer) Codes.convert(expression.evaluate(variables), int.class);
    }
}
