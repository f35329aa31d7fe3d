package dev.cairn.evals.evolve;

import dev.cairn.core.text.Labelled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/**
 * Generates synthetic memories (entries) from a seed, and records which made-up fact each was made from. Some are
 * duplicates, some are stale, and some are near misses, which resemble another entry but differ in meaning.
 */
record SyntheticMemories(List<Entry> entries) {
    private static final List<String> PEOPLE = words("Ana Boris Chiara Dmitri Elif Farid Greta Hiro Imani Jonas Kavya"
            + " Lars Mei Nadia Omar Priya Quentin Rosa Sven Tariq Uma Viktor Wanda Ximena Yusuf Zofia");
    private static final List<String> VERBS = words("review/inspect archive/store export/download validate/check"
            + " sort/order update/refresh approve/accept clean/tidy count/tally label/tag repair/fix print/output");
    private static final List<String> QUALITIES = words("overdue encrypted regional draft signed archived public urgent"
            + " duplicate imported manual legacy seasonal damaged foreign pending oversized anonymous compressed shared"
            + " rejected translated certified temporary internal wholesale scanned disputed prepaid fragile");
    private static final List<String> THINGS = words("invoices backups contracts tickets sensors manuals receipts"
            + " permits samples parcels licences drawings reports vouchers rosters ledgers surveys badges photos"
            + " recipes orders refunds quotes schedules maps keys batteries filters cables crates posters letters"
            + " claims budgets tariffs diagrams transcripts warranties forecasts checklists");
    private static final List<String> PROJECTS = words("harbour orchard glacier bakery foundry library museum railway"
            + " vineyard clinic airport theatre quarry brewery stadium aquarium dairy bridge tunnel observatory mill"
            + " nursery ferry campus lighthouse pharmacy gallery workshop reservoir market hostel sawmill cinema"
            + " laundry bookshop shipyard greenhouse tramway hatchery pottery");
    private static final List<String> UNITS = words("hours days weeks months");
    private static final List<String> NUMBERS = words("two three four five six seven eight nine ten eleven twelve");

    /** Lists the categories of entry, each with the fraction of the set that it makes up. */
    enum Group implements Labelled {
        PLAIN(0),
        DUPLICATE(0.02),
        PARAPHRASE(0.005),
        NEAR_MISS(0.02),
        STALE(0.01),
        OLD_BUT_EXEMPT(0.006);

        private final double share;

        Group(double share) {
            this.share = share;
        }
    }

    /** Lists the ways to derive an entry from a fact, each with its category and wording. */
    enum Form implements Labelled {
        PLAIN(Group.PLAIN, Fact::text),
        VERBATIM(Group.DUPLICATE, Fact::text),
        CASE_AND_PUNCTUATION(
                Group.DUPLICATE, fact -> fact.text().toLowerCase(Locale.ROOT).replace(".", "")),
        SPACING(Group.DUPLICATE, fact -> fact.text().replace(" for ", "  for\n").replace(".", " !")),
        NO_ARTICLES(Group.DUPLICATE, fact -> fact.text().replace(" the ", " ")),
        NUMBER_IN_WORDS(
                Group.DUPLICATE,
                fact -> fact.text().replace(" " + fact.number() + " ", " " + NUMBERS.get(fact.number() - 2) + " ")),
        PROGRESSIVE(
                Group.DUPLICATE, fact -> fact.withPredicate("is " + fact.verb().replaceFirst("e$", "") + "ing")),
        PHRASE_FIRST(
                Group.DUPLICATE,
                fact -> "For the " + fact.project() + " project, "
                        + fact.text().replace(" for the " + fact.project() + " project", "")),
        LEAD_IN(Group.DUPLICATE, fact -> "Note: " + fact.text()),
        SYNONYM(Group.PARAPHRASE, fact -> fact.withPredicate(fact.synonym() + "s")),
        ADDED_WORD(Group.PARAPHRASE, fact -> fact.withPredicate("routinely " + fact.verb() + "s")),
        OTHER_NUMBER(
                Group.NEAR_MISS,
                fact -> fact.text().replace(" " + fact.number() + " ", " " + (fact.number() + 1) + " ")),
        OTHER_NAME(Group.NEAR_MISS, fact -> fact.text().replace(fact.person(), after(PEOPLE, fact.person()))),
        NEGATED(Group.NEAR_MISS, fact -> fact.withPredicate("does not " + fact.verb())),
        OTHER_UNIT(
                Group.NEAR_MISS,
                fact -> fact.text().replace(" " + fact.unit() + ".", " " + after(UNITS, fact.unit()) + ".")),
        OLD_AND_UNUSED(Group.STALE, Fact::text),
        OLD_AND_USED(Group.OLD_BUT_EXEMPT, Fact::text),
        OLD_AND_PINNED(Group.OLD_BUT_EXEMPT, Fact::text),
        OLD_CONSTRAINT(Group.OLD_BUT_EXEMPT, Fact::text);

        private final Group group;

        // The functions hold no state.
        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<Fact, String> wording;

        Form(Group group, Function<Fact, String> wording) {
            this.group = group;
            this.wording = wording;
        }

        Group group() {
            return group;
        }

        boolean isOld() {
            return group == Group.STALE || group == Group.OLD_BUT_EXEMPT;
        }

        /** Returns whether an entry of this form is accompanied by a plain entry of the same fact. */
        boolean hasOriginal() {
            return group != Group.PLAIN && !isOld();
        }
    }

    record Fact(
            int id,
            String person,
            String verb,
            String synonym,
            String things,
            String project,
            int number,
            String unit) {
        String text() {
            return withPredicate(verb + "s");
        }

        String withPredicate(String predicate) {
            return "%s %s the %s for the %s project every %d %s."
                    .formatted(person, predicate, things, project, number, unit);
        }

        String question() {
            return "Who handles " + things + " at the " + project + "?";
        }
    }

    record Entry(Fact fact, Form form) {
        String key() {
            return form == Form.PLAIN ? originalKey() : originalKey() + "-" + form.label();
        }

        String originalKey() {
            return "fact-" + fact.id();
        }

        String text() {
            return form.wording.apply(fact);
        }
    }

    /**
     * Returns the most entries that can be generated. There is a limit because no two facts may be about the same
     * things in the same project.
     */
    static int capacity() {
        return QUALITIES.size() * THINGS.size() * PROJECTS.size() / 2;
    }

    static SyntheticMemories of(int size, long seed) {
        Random random = new Random(seed);
        Set<String> subjects = new HashSet<>();
        List<Entry> entries = new ArrayList<>();
        for (Group group : Group.values()) {
            List<Form> forms = Arrays.stream(Form.values())
                    .filter(form -> form.group == group)
                    .toList();
            for (int count = 0; count < Math.round(size * group.share); count++) {
                Entry entry = new Entry(fact(random, subjects), forms.get(count % forms.size()));
                entries.add(entry);
                if (entry.form().hasOriginal()) {
                    entries.add(new Entry(entry.fact(), Form.PLAIN));
                }
            }
        }
        while (entries.size() < size) {
            entries.add(new Entry(fact(random, subjects), Form.PLAIN));
        }
        Collections.shuffle(entries, random);
        return new SyntheticMemories(entries);
    }

    private static Fact fact(Random random, Set<String> subjects) {
        while (true) {
            String things = pick(QUALITIES, random) + " " + pick(THINGS, random);
            String project = pick(PROJECTS, random);
            if (subjects.add(things + project)) {
                String[] verb = pick(VERBS, random).split("/", -1);
                return new Fact(
                        subjects.size(),
                        pick(PEOPLE, random),
                        verb[0],
                        verb[1],
                        things,
                        project,
                        2 + random.nextInt(NUMBERS.size()),
                        pick(UNITS, random));
            }
        }
    }

    private static String pick(List<String> words, Random random) {
        return words.get(random.nextInt(words.size()));
    }

    private static String after(List<String> words, String word) {
        return words.get((words.indexOf(word) + 1) % words.size());
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }
}
