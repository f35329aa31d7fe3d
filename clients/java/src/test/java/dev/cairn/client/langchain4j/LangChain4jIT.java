package dev.cairn.client.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.client.CairnClient;
import dev.cairn.client.SupportScenario;
import dev.cairn.client.model.MemoryView;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LangChain4jIT {
    private final CairnClient cairn = SupportScenario.newApplication();
    private final ScriptedModel model = new ScriptedModel();
    private final Assistant assistant = AiServices.builder(Assistant.class)
            .chatModel(model)
            .chatMemoryProvider(user -> MessageWindowChatMemory.withMaxMessages(10))
            .contentRetriever(new CairnRetriever(cairn).recording())
            .tools(new CairnTools(cairn))
            .build();

    interface Assistant extends ChatMemoryAccess {
        String chat(@MemoryId String user, @UserMessage String message);

        String chatWithAnyone(String message);
    }

    /** Calls the tool that a message such as {@code memory_add {"content": …}} names, and says "Noted." to anything else. */
    private static final class ScriptedModel implements ChatModel {
        String shown = "";

        @Override
        public ChatResponse doChat(ChatRequest request) {
            shown = request.messages().toString();
            Matcher call = Pattern.compile("\"(memory_\\w+) (\\{.*?})").matcher(shown);
            AiMessage answer = request.messages().size() == 1 && call.find()
                    ? AiMessage.from(ToolExecutionRequest.builder()
                            .id("1")
                            .name(call.group(1))
                            .arguments(call.group(2))
                            .build())
                    : AiMessage.from("Noted.");
            return ChatResponse.builder().aiMessage(answer).build();
        }
    }

    @Test
    void supportAssistantRecallsEachUsersFactOnlyForThem() {
        SupportScenario.play(cairn, this::say);
    }

    @Test
    void toolsSaveAndSearchForTheUser() {
        say("ann", "memory_add {\"content\": \"Ann likes window seats.\"}");

        assertThat(cairn.user("ann").memories())
                .extracting(MemoryView::getContent)
                .containsExactly("Ann likes window seats.");
        assertThat(say("ann", "memory_search {\"query\": \"seats\"}"))
                .containsSubsequence("ToolExecutionResultMessage", "<recalled_memories>", "window");
        assertThat(say("bob", "memory_search {\"query\": \"seats\"}")).doesNotContain("window");
    }

    @Test
    void callThatNamesNoUserIsRefused() {
        assertThatThrownBy(() -> assistant.chatWithAnyone("Hello")).hasMessageContaining("@MemoryId");
    }

    private String say(String user, String message) {
        assistant.evictChatMemory(user);
        assertThat(assistant.chat(user, message)).isEqualTo("Noted.");
        return model.shown;
    }
}
