package dev.cairn.evals.faults;

import dev.cairn.evals.faults.ClientWrite.Erase;
import dev.cairn.evals.faults.ClientWrite.Evolve;
import dev.cairn.evals.faults.ClientWrite.Remember;
import dev.cairn.evals.faults.ClientWrite.Say;
import dev.cairn.evals.scratch.LlmScript;
import dev.cairn.evals.scratch.MadeUpWords;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;

/**
 * Generates one client's writes from a seed. Each write is about a subject, a made-up word. No other client uses the
 * same subjects, so the generated order is the order that the server must keep.
 */
final class WriteGenerator {
    /**
     * Updates go to this many recent subjects, which is few enough that writes to the same key are often queued
     * together.
     */
    private static final int HOT_SUBJECTS = 4;

    private static final int TURNS_PER_SESSION = 5;
    private static final int WRITES_PER_CLIENT = 10_000_000;
    private static final int FIRST_ERASURE = 12;
    private static final int ERASE_EVERY = 50;
    private static final int EVOLVE_EVERY = 200;

    private final int client;
    private final Random random;
    private final List<String> subjects = new ArrayList<>();
    private final Map<String, Say> lastSaid = new HashMap<>();
    private final Queue<ClientWrite> planned = new ArrayDeque<>();
    private int written;
    private int turns;

    WriteGenerator(long seed, int client) {
        this.client = client;
        random = new Random(seed * 1_000 + client);
        // The first write is a turn for which the fake LLM never gives a usable reply. Its job can never succeed, which
        // tests that such a job does not block later ones.
        planned.add(new Say(unique(5), "poison-" + client, "t0", "This is " + LlmScript.POISON + " to a model."));
    }

    ClientWrite next() {
        written++;
        if (!planned.isEmpty()) {
            return planned.remove();
        }
        int roll = random.nextInt(100);
        if (subjects.size() < HOT_SUBJECTS || roll < 20) {
            subjects.add(unique(5));
            return remember(subjects.get(subjects.size() - 1), false);
        }
        String subject = subjects.get(subjects.size() - 1 - random.nextInt(HOT_SUBJECTS));
        if (written % ERASE_EVERY == FIRST_ERASURE) {
            return erase(subject);
        }
        if (client == 0 && written % EVOLVE_EVERY == EVOLVE_EVERY / 2) {
            return new Evolve();
        }
        return roll < 45 ? say(subject) : remember(subject, roll >= 90);
    }

    private Remember remember(String subject, boolean asEdit) {
        return new Remember(subject, sentence(subject, "holds"), asEdit);
    }

    private Say say(String subject) {
        String verb = random.nextInt(3) == 0 ? LlmScript.WORTH_KEEPING : "mentioned";
        Say say = new Say(
                subject, "chat-" + client + "-" + turns / TURNS_PER_SESSION, "t" + turns, sentence(subject, verb));
        turns++;
        lastSaid.put(subject, say);
        return say;
    }

    /**
     * Returns the write that erases a subject, and stops using the subject. The last turn about it is queued to be sent
     * again, as a hook might do, to test that erased text does not come back.
     */
    private Erase erase(String subject) {
        subjects.remove(subject);
        Say said = lastSaid.remove(subject);
        if (said != null) {
            planned.add(said);
        }
        return new Erase(subject);
    }

    private String sentence(String subject, String verb) {
        return "The " + subject + " " + verb + " " + unique(4) + " " + MadeUpWords.prose(random, 3) + ".";
    }

    private String unique(int syllables) {
        return MadeUpWords.numbered((long) client * WRITES_PER_CLIENT + written, syllables);
    }
}
