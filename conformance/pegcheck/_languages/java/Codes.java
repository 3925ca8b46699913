package pegcheck;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Converts the codes of a request to the declared types, and results to JSON. */
final class Codes {
    private static final int DEEPEST = 5;
    private static final String NO_COLOR =
        "(?i)none|empty|blank|null|unknown|invalid|default|unset|used|checked";
    private static final Map<Class<?>, Map<String, Object>> CONSTANTS = new HashMap<>();
    private static final Map<Executable, Type[]> PARAMETERS = new IdentityHashMap<>();

    /** The value does not fit the type, which is no fault of the user's code. */
    static final class WrongType extends RuntimeException {
        WrongType(String message) {
            super(message, null, false, false);
        }
    }

    /** A code as the request spells it. Within one call, its uses share one converted copy. */
    static final class Code {
        final Object spelled;
        private Type type;
        private Object converted;

        Code(Object spelled) {
            this.spelled = spelled;
        }

        /** Typed text is equal to a literal, but is not the same String. */
        Code copy(boolean isTyped) {
            if (!isTyped) return new Code(spelled);
            List<Object> symbols = new ArrayList<>();
            for (Object symbol : spelled instanceof String ? characters((String) spelled) : (List<?>) spelled)
                symbols.add(symbol instanceof String ? new String((String) symbol) : symbol);
            return new Code(symbols);
        }

        int length() {
            return spelled instanceof List ? ((List<?>) spelled).size()
                                           : spelled.toString().length();
        }
    }

    static Object[] convertAll(Object[] values, Executable callee) throws Throwable {
        Type[] types = PARAMETERS.get(callee);
        if (types == null) PARAMETERS.put(callee, types = callee.getGenericParameterTypes());
        Object[] converted = new Object[values.length];
        for (int i = 0; i < types.length; i++) converted[i] = convert(values[i], types[i]);
        return converted;
    }

    static Object convert(Object value, Type type) throws Throwable {
        if (value instanceof Code) {
            Code code = (Code) value;
            if (!type.equals(code.type)) code.converted = code(code.spelled, type, true);
            code.type = type;
            return code.converted;
        }
        Class<?> raw = raw(type);
        if (raw.isInstance(value) || value == null && !raw.isPrimitive()) return value;
        if (value instanceof Boolean && raw == boolean.class
            || value instanceof Character && raw == char.class)
            return value;
        if (value instanceof Number && isNumber(raw))
            return number(((Number) value).longValue(), raw);
        if (value instanceof List && raw.isArray()) return code(value, type, false);
        throw wrong(value, type);
    }

    private static Object code(Object spelled, Type type, boolean mayWrap) throws Throwable {
        Class<?> raw = raw(type);
        if (spelled instanceof Long && isNumber(raw)) return number((Long) spelled, raw);
        if (spelled instanceof String && raw.isInstance(spelled)) return spelled;
        if (spelled instanceof String && raw == StringBuilder.class)
            return new StringBuilder((String) spelled);
        if (spelled instanceof String && raw == StringBuffer.class)
            return new StringBuffer((String) spelled);
        if (!(spelled instanceof String || spelled instanceof List)) throw wrong(spelled, type);
        List<?> symbols =
            spelled instanceof List ? (List<?>) spelled : characters((String) spelled);
        if (raw == int[].class) {
            int[] numbers = new int[symbols.size()];
            for (int i = 0; i < numbers.length; i++)
                numbers[i] = (Integer) symbol(symbols.get(i), int.class, false);
            return numbers;
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), symbols.size());
            for (int i = 0; i < symbols.size(); i++)
                Array.set(array, i, symbol(symbols.get(i), itemType(type), true));
            return array;
        }
        if (raw.isAssignableFrom(ArrayList.class) || Collection.class.isAssignableFrom(raw)) {
            @SuppressWarnings("unchecked")
            Collection<Object> items =
                raw.isInterface() || raw == Object.class || raw == ArrayList.class
                ? new ArrayList<>()
                : (Collection<Object>) Members.call(Members.constructors(raw), null);
            for (Object symbol : symbols) items.add(symbol(symbol, itemType(type), true));
            return items;
        }
        if (!mayWrap || !Members.CLASSES.contains(raw) || raw.isEnum()) throw wrong(spelled, type);
        return wrap(raw, parameter -> code(spelled, parameter, false));
    }

    private static Object symbol(Object symbol, Type type, boolean mayWrap) throws Throwable {
        if (symbol instanceof Long && type == int.class) return ((Long) symbol).intValue();
        Class<?> raw = raw(type);
        if (symbol instanceof Long && (isNumber(raw) || raw == Object.class))
            return number((Long) symbol, raw);
        if (raw.isArray() || Collection.class.isAssignableFrom(raw))
            return code(symbol, type, false); // A row.
        if (raw.isInstance(symbol)) return symbol;
        String name = symbol instanceof String ? (String) symbol : "";
        if (name.length() == 1 && (raw == char.class || raw == Character.class))
            return name.charAt(0);
        // Digits, so that one code can be an array of int and the other a string.
        if (isNumber(raw) && name.length() == 1 && Character.isDigit(name.charAt(0)))
            return number(Long.parseLong(name), raw);
        if (constants(raw).containsKey(name)) return constants(raw).get(name);
        if (!mayWrap || !Members.CLASSES.contains(raw) || raw.isEnum()) throw wrong(symbol, type);
        return wrap(raw, parameter -> symbol(symbol, parameter, false));
    }

    private interface Converter {
        Object to(Type type) throws Throwable;
    }

    /** An object of the game's own class for a code or a peg, by a constructor of one parameter. */
    private static Object wrap(Class<?> type, Converter converter) throws Throwable {
        for (Executable constructor : Members.constructors(type)) {
            if (constructor.getParameterCount() != 1 || Modifier.isAbstract(type.getModifiers()))
                continue;
            try {
                return Members.call(List.of(constructor), null,
                    converter.to(constructor.getGenericParameterTypes()[0]));
            } catch (WrongType tryTheNext) {
                continue;
            }
        }
        throw new WrongType(
            "no constructor of " + type.getSimpleName() + " takes the code in this form");
    }

    /**
     * The constants of an enum, or of a class that has its own instances, as java.awt.Color has.
     */
    static Map<String, Object> constants(Class<?> type) throws IllegalAccessException {
        Map<String, Object> found = CONSTANTS.get(type);
        if (found != null) return found;
        CONSTANTS.put(type, found = new LinkedHashMap<>());
        if (type.getName().startsWith("java.lang.")) return found;
        for (Field field : Members.fields(type)) {
            boolean isConstant = Members.isStatic(field) && Modifier.isFinal(field.getModifiers());
            if (isConstant && field.getType() == type) found.put(field.getName(), field.get(null));
        }
        return found;
    }

    /** One name for each of those that is a colour: NONE and its like stand for an empty hole. */
    static List<String> colorNames(Class<?> type) throws IllegalAccessException {
        Map<Object, String> names = new LinkedHashMap<>();
        constants(type).forEach((name, constant) -> names.putIfAbsent(constant, name));
        names.values().removeIf(name -> name.matches(NO_COLOR));
        return new ArrayList<>(names.values());
    }

    static Object plain(Object value, int depth) throws IllegalAccessException {
        if (value == null || value instanceof String || value instanceof Boolean
            || value instanceof Integer)
            return value;
        if (value instanceof Number) return ((Number) value).longValue();
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value instanceof char[]) return new String((char[]) value).replace('\0', ' ');
        if (value instanceof CharSequence || value instanceof Character) return value.toString();
        if (value instanceof Code)
            return ((Code) value).converted == null ? ((Code) value).spelled
                                                    : plain(((Code) value).converted, depth);
        if (depth > DEEPEST) return "...";
        List<Object> items = new ArrayList<>();
        if (value instanceof int[]) {
            for (int item : (int[]) value) items.add(item);
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++)
                items.add(plain(Array.get(value, i), depth + 1));
        } else if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) items.add(plain(item, depth + 1));
        } else {
            return plainObject(value, depth + 1);
        }
        return items;
    }

    private static Object plainObject(Object value, int depth) throws IllegalAccessException {
        Map<String, Object> members = new LinkedHashMap<>();
        if (value instanceof Map.Entry) {
            Map.Entry<?, ?> pair = (Map.Entry<?, ?>) value;
            value = Json.object("key", pair.getKey(), "value", pair.getValue());
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                members.put(String.valueOf(entry.getKey()), plain(entry.getValue(), depth));
            }
            return members;
        }
        for (Map.Entry<String, Object> constant : constants(value.getClass()).entrySet()) {
            if (value.equals(constant.getValue())) return constant.getKey();
        }
        if (value.getClass().getName().equals("java.awt.Color")) return value.toString();
        for (Field field : Members.fields(value.getClass())) {
            if (!Members.isStatic(field))
                members.put(field.getName(), plain(field.get(value), depth));
        }
        return members;
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        return type.getTypeName().endsWith("[]") ? Object[].class : Object.class;
    }

    static Type itemType(Type type) {
        if (type instanceof ParameterizedType)
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    private static List<String> characters(String text) {
        List<String> found = new ArrayList<>();
        for (char c : text.toCharArray()) found.add(String.valueOf(c).intern());
        return found;
    }

    private static boolean isNumber(Class<?> type) {
        return type.isPrimitive() ? type != char.class && type != boolean.class
                                  : Number.class.isAssignableFrom(type);
    }

    private static Object number(long value, Class<?> type) {
        if (type == long.class || type == Long.class) return value;
        if (type == short.class || type == Short.class) return (short) value;
        if (type == byte.class || type == Byte.class) return (byte) value;
        return (int) value;
    }

    private static WrongType wrong(Object value, Type type) {
        return new WrongType(value + " cannot be passed as " + raw(type).getSimpleName());
    }
}
