public class Sample {
    static int firsts(int[] secret, int[] guess) {
        return secret[0] * 10 + guess[0];
    }

    static int spoils(int[] secret, int[] guess) {
        int result = firsts(secret, guess);
        secret[0] = guess[0] = 9;
        return result;
    }

    static void prints(int[] secret, int[] guess) {
        System.out.print("hello\n");
    }

    static int crashes(int[] secret, int[] guess) {
        return secret[0] == 2 ? secret[-1] : firsts(secret, guess);
    }

    static void quits(int[] secret, int[] guess) {
        System.exit(3);
    }
}

class Counter {
    private int total;

    Counter(int[] secret) {
        total = secret[0];
    }

    int add(int[] guess) {
        return total += guess[0];
    }
}
