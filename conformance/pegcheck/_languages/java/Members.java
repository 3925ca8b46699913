package pegcheck;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds and uses classes, methods and fields by name, whether they are private or not. */
final class Members {
    /** The classes of the user's file, and then the others that were compiled with it. */
    static final List<Class<?>> CLASSES = new ArrayList<>();

    static final class Missing extends RuntimeException {
        final String name;

        Missing(String kind, String name) {
            super("there is no " + kind + " " + name);
            this.name = name;
        }
    }

    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    private static final Class<?>[] PRIMITIVES = {
        int.class, long.class, char.class, boolean.class, byte.class};
    private static final Map<Class<?>, List<Constructor<?>>> CONSTRUCTORS = new HashMap<>();
    private static final List<Class<?>> NEED_BLANK = new ArrayList<>();
    private static Object unsafe;
    private static Method allocate;

    static void load(Path folder, List<String> own) throws IOException, ClassNotFoundException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : (Iterable<Path>) paths.sorted()::iterator) {
                String name = folder.relativize(path).toString().replaceAll("[/\\\\]", ".");
                if (!name.endsWith(".class")) continue;
                CLASSES.add(Class.forName(
                    name.replaceAll("\\.class$", ""), false, Members.class.getClassLoader()));
            }
        }
        CLASSES.sort(Comparator.comparing(type -> !own.contains(type.getName().split("\\$")[0])));
    }

    /** Null if there is none. */
    static Class<?> type(String name) {
        for (Class<?> type : CLASSES)
            if (type.getSimpleName().equals(name)) return type;
        for (Class<?> type : PRIMITIVES)
            if (type.getName().equals(name)) return type;
        for (String prefix : new String[] {"java.lang.", "java.util.", "java.awt."}) {
            try {
                return Class.forName(prefix + name);
            } catch (ClassNotFoundException | NoClassDefFoundError notThere) {
                continue;
            }
        }
        return null;
    }

    static List<Method> methods(Class<?> type, String name) {
        List<Method> found = new ArrayList<>();
        if (type == null) return found;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name) && !method.isSynthetic() && method.trySetAccessible())
                found.add(method);
        }
        found.sort(Comparator.comparing(Method::toString));
        found.addAll(methods(type.getSuperclass(), name));
        for (Class<?> implemented : type.getInterfaces()) found.addAll(methods(implemented, name));
        return found;
    }

    static List<Constructor<?>> constructors(Class<?> type) {
        if (CONSTRUCTORS.containsKey(type)) return CONSTRUCTORS.get(type);
        List<Constructor<?>> found = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        found.removeIf(constructor -> !constructor.trySetAccessible());
        found.sort(Comparator.comparing(Constructor::toString));
        CONSTRUCTORS.put(type, found);
        return found;
    }

    static List<Field> fields(Class<?> type) {
        return FIELDS.computeIfAbsent(type, key -> {
            List<Field> found = new ArrayList<>();
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                found.addAll(Arrays.asList(each.getDeclaredFields()));
            }
            found.removeIf(field -> field.isSynthetic() || !field.trySetAccessible());
            return found;
        });
    }

    static Field field(Class<?> type, String name) {
        for (Field field : fields(type))
            if (field.getName().equals(name)) return field;
        throw new Missing("field", name);
    }

    /** Calls the first of the overloads that the arguments can be converted for. */
    static Object call(List<? extends Executable> overloads, Object receiver, Object... arguments)
        throws Throwable {
        Codes.WrongType refusal = null;
        for (Executable overload : overloads) {
            if (overload.getParameterCount() != arguments.length) continue;
            Object[] converted;
            try {
                converted = Codes.convertAll(arguments, overload);
            } catch (Codes.WrongType wrong) {
                refusal = wrong;
                continue;
            }
            try {
                if (overload instanceof Method)
                    return ((Method) overload).invoke(receiver, converted);
                return ((Constructor<?>) overload).newInstance(converted);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }
        if (refusal != null) throw refusal;
        String name = overloads.isEmpty() ? "that" : overloads.get(0).getName();
        throw new Codes.WrongType(name + " does not take " + arguments.length + " arguments");
    }

    /** An object whose constructor has not run: its fields are all zero or null. */
    static Object blank(Class<?> type) throws ReflectiveOperationException {
        if (allocate == null) {
            Class<?> unsafeClass = Class.forName("sun.misc.Unsafe");
            unsafe = field(unsafeClass, "theUnsafe").get(null);
            allocate = unsafeClass.getMethod("allocateInstance", Class.class);
        }
        return allocate.invoke(unsafe, type);
    }

    /** A new object. It is left blank if `new` needs arguments, a player or a screen. */
    static Object instance(Class<?> type) throws Throwable {
        if (!NEED_BLANK.contains(type)) {
            try {
                return call(constructors(type), null);
            } catch (RuntimeException | Terminal.Waited | Terminal.Exited | LinkageError failed) {
                NEED_BLANK.add(type);
            } finally {
                Terminal.takePrinted();
            }
        }
        return blank(type);
    }

    /** A static final field cannot be replaced, but its array or list can be filled again. */
    @SuppressWarnings("unchecked")
    static void refill(Field field, Object value) throws IllegalAccessException {
        Object old = field.get(null);
        if (old instanceof List) {
            ((List<Object>) old).clear();
            ((List<Object>) old).addAll((List<Object>) value);
        } else if (field.getType().isArray() && Array.getLength(old) == Array.getLength(value)) {
            System.arraycopy(value, 0, old, 0, Array.getLength(value));
        } else {
            throw new Codes.WrongType(field.getName() + " is static and final");
        }
    }

    static boolean isStatic(java.lang.reflect.Member member) {
        return Modifier.isStatic(member.getModifiers());
    }
}
