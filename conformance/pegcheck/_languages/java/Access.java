package pegcheck;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import pegcheck.Parser.Expression;

/** The expressions that call a method or use a field, of an object or of a class. */
final class Access {
    static Object[] evaluateAll(List<Expression> expressions, Map<String, Object> variables)
        throws Throwable {
        Object[] values = new Object[expressions.size()];
        for (int i = 0; i < values.length; i++) values[i] = expressions.get(i).evaluate(variables);
        return values;
    }

    private static boolean hasStatic(List<Method> methods) {
        for (Method method : methods)
            if (Members.isStatic(method)) return true;
        return false;
    }

    private static Class<?> classOf(Object owner) {
        return owner instanceof Class ? (Class<?>) owner : owner.getClass();
    }

    static final class MethodOf implements Expression {
        private final Expression owner;
        private final String name;
        private final List<Expression> arguments;
        private final Map<Class<?>, List<Method>> overloads = new HashMap<>();

        MethodOf(Expression owner, String name, List<Expression> arguments) {
            this.owner = owner;
            this.name = name;
            this.arguments = arguments;
        }

        @Override
        public Object evaluate(Map<String, Object> variables) throws Throwable {
            Object receiver = owner.evaluate(variables);
            if (receiver instanceof Codes.Code) receiver = Codes.convert(receiver, Object.class);
            List<Method> methods =
                overloads.computeIfAbsent(classOf(receiver), type -> Members.methods(type, name));
            if (methods.isEmpty()) throw new Members.Missing("method", name);
            if (receiver instanceof Class && !hasStatic(methods)) {
                receiver = Members.instance((Class<?>) receiver);
            }
            return Members.call(methods, receiver, evaluateAll(arguments, variables));
        }
    }

    static final class FieldOf implements Expression {
        private final Expression owner;
        private final String name;

        FieldOf(Expression owner, String name) {
            this.owner = owner;
            this.name = name;
        }

        @Override
        public Object evaluate(Map<String, Object> variables) throws Throwable {
            Object whole = owner.evaluate(variables);
            if (name.equals("length") && whole instanceof Codes.Code)
                return ((Codes.Code) whole).length();
            if (name.equals("length") && whole.getClass().isArray()) return Array.getLength(whole);
            return Members.field(classOf(whole), name).get(whole);
        }

        /** An object on the way to the field is made blank if it is null. */
        Object set(Map<String, Object> variables, Object value) throws Throwable {
            if (owner instanceof FieldOf && owner.evaluate(variables) == null) {
                FieldOf outer = (FieldOf) owner;
                outer.set(variables,
                    Members.blank(
                        Members.field(classOf(outer.owner.evaluate(variables)), outer.name)
                            .getType()));
            }
            Object whole = owner.evaluate(variables);
            Field field = Members.field(classOf(whole), name);
            Object converted = Codes.convert(value, field.getGenericType());
            if (Members.isStatic(field) && Modifier.isFinal(field.getModifiers()))
                Members.refill(field, converted);
            else
                field.set(whole, converted);
            return null;
        }
    }
}
