package pegcheck;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Stands in for the player's terminal: it keeps what is printed, and ends code that waits. */
public final class Terminal {
    private static final int MOST_PRINTED = 1000;

    /** These are errors, so that a game's `catch (Exception e)` lets them through. */
    static final class Waited extends Error {}

    static final class Exited extends Error {
        final int status;

        Exited(int status) {
            this.status = status;
        }
    }

    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream() {
        @Override
        public void write(byte[] bytes, int start, int size) {
            if (count > 16 * MOST_PRINTED) {
                buf = Arrays.copyOfRange(buf, count - 4 * MOST_PRINTED, count);
                count = buf.length;
            }
            super.write(bytes, start, size);
        }
    };

    static void takeOver() throws IOException {
        System.setOut(new PrintStream(PRINTED, true, "UTF-8"));
        System.setIn(new InputStream() {
            @Override
            public int read() {
                throw new Waited();
            }
        });
    }

    static String takePrinted() {
        if (PRINTED.size() == 0) return "";
        String text = new String(PRINTED.toByteArray(), StandardCharsets.UTF_8);
        PRINTED.reset();
        return text.substring(Math.max(0, text.length() - MOST_PRINTED));
    }

    /** The user's file is compiled to call this in place of System.exit. */
    public static void exit(int status) {
        throw new Exited(status);
    }

    /** And this in place of Thread.sleep. */
    public static void sleep(long... time) throws InterruptedException {}

    public static void sleep(java.time.Duration time) throws InterruptedException {}
}
