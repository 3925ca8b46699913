package pegcheck;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The JSON of the protocol, which Java has no library for. Requests come from pegcheck alone. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        return new Json(text).value();
    }

    static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return members;
    }

    static StringBuilder write(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof Map) {
            out.append('{');
            for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
                write(member.getKey(), out.append(separator)).append(':');
                write(member.getValue(), out);
                separator = ",";
            }
            return out.append('}');
        }
        if (value instanceof List) {
            out.append('[');
            for (Object item : (List<?>) value) {
                write(item, out.append(separator));
                separator = ",";
            }
            return out.append(']');
        }
        if (!(value instanceof String)) return out.append(value);
        out.append('"');
        for (char c : ((String) value).toCharArray()) {
            if (c >= ' ' && c != '"' && c != '\\')
                out.append(c);
            else
                out.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
        }
        return out.append('"');
    }

    private boolean skipPast(char expected) {
        while (" ,:".indexOf(text.charAt(at)) >= 0) at++;
        if (text.charAt(at) != expected) return false;
        at++;
        return true;
    }

    private Object value() {
        if (skipPast('"')) return string();
        if (skipPast('[')) {
            List<Object> items = new ArrayList<>();
            while (!skipPast(']')) items.add(value());
            return items;
        }
        if (skipPast('{')) {
            Map<Object, Object> members = new LinkedHashMap<>();
            while (!skipPast('}')) members.put(value(), value());
            return members;
        }
        int start = at;
        while (at < text.length() && " ,]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        return word.equals("null") ? null : (Object) (long) Double.parseDouble(word);
    }

    /** Strings are interned, as literals are: a game may compare its colours with ==. */
    private String string() {
        StringBuilder out = new StringBuilder();
        for (char c; (c = text.charAt(at++)) != '"'; out.append(c)) {
            if (c != '\\') continue;
            c = text.charAt(at++);
            if (c == 'u')
                c = (char) Integer.parseInt(text.substring(at, at += 4), 16);
            else if ("nrtbf".indexOf(c) >= 0)
                c = "\n\r\t\b\f".charAt("nrtbf".indexOf(c));
        }
        return out.toString().intern();
    }
}
