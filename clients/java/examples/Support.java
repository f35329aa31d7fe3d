import dev.cairn.client.CairnClient;
import dev.cairn.client.ScopedMemory;
import java.util.List;

/** Keeps what two customers say apart, then exports and erases them. It needs CAIRN_TOKEN, and no LLM. */
class Support {
    public static void main(String[] args) {
        CairnClient cairn = CairnClient.fromEnvironment();
        ScopedMemory ann = cairn.user("ann@example.com");
        ScopedMemory bob = cairn.user("bob@example.com");

        ann.record("I am allergic to peanuts.", "Noted.", "ticket-1");
        bob.record("I am allergic to shellfish.", "Noted.", "ticket-2");

        System.out.println("For the prompt of Ann's next conversation:\n" + ann.context("What am I allergic to?"));

        for (ScopedMemory user : List.of(ann, bob)) {
            String exported = user.export();
            System.out.println(user.scope() + ": exported " + exported.length() + " characters, "
                    + user.erase().getStatus());
        }
    }
}
