import dev.loci.redact.Redactor;

/**
 * Redacts texts that repeat one cue of the rules, joined in every way, beside plain words. Prints the slowest, one on a line: its
 * ratio to plain words, how its time grows when the text is four times as long, and the unit that it repeats.
 */
void main() throws Exception {
    var rules = Redactor.class.getDeclaredMethod("rules");
    rules.setAccessible(true);
    var cues = Class.forName("dev.loci.redact.Rule").getDeclaredMethod("cues");
    cues.setAccessible(true);
    var words = new TreeSet<Object>(List.of("password", "--password", "<password", "api_key", "-----BEGIN PRIVATE KEY-----"));
    for (Object rule : (List<?>) rules.invoke(null)) {
        words.addAll((List<?>) cues.invoke(rule));
    }
    String[] joints = {"", "-", ".", " ", "=", ": ", "=\"", "=$(", "=a(", ">", "\n", " -p", " a:", "=a,", "/", "a1"};
    var times = new HashMap<String, Long>();
    for (Object word : words) {
        for (String joint : joints) {
            times.put(word + joint, nanos(word + joint, 40_000, 2));
        }
    }
    long plain = nanos("we keep the carts of the shop in one small database ", 2_000_000, 9);
    times.keySet().stream().sorted(Comparator.comparing(times::get).reversed()).limit(20).forEach(unit -> {
        double whole = nanos(unit, 2_000_000, 3);
        IO.println("%.1f\t%.1f\t%s".formatted(whole / plain, whole / nanos(unit, 500_000, 3), unit.replace("\n", "\\n")));
    });
}

long nanos(String unit, int length, int runs) {
    String text = unit.repeat(length / unit.length());
    long least = Long.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
        long start = System.nanoTime();
        Redactor.redact(text);
        least = Math.min(least, System.nanoTime() - start);
    }
    return least;
}
