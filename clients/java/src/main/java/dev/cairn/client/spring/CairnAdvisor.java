package dev.cairn.client.spring;

import dev.cairn.client.CairnClient;
import dev.cairn.client.ScopedMemory;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Adds the memories relevant to the user's message to a Spring AI chat client's prompt, and archives each exchange. */
public final class CairnAdvisor implements CallAdvisor, StreamAdvisor {
    /** The advisor parameter that holds the end user's id. */
    public static final String USER = "cairn_user";

    /** The advisor parameter that names the conversation. Spring AI's chat memory uses the same one. */
    public static final String CONVERSATION = "chat_memory_conversation_id";

    private final Function<ChatClientRequest, ScopedMemory> memories;

    public CairnAdvisor(ScopedMemory memory) {
        this.memories = request -> memory;
    }

    /**
     * Creates an advisor for a chat client that many end users share. Each call must set the {@link #USER} parameter.
     */
    public CairnAdvisor(CairnClient cairn) {
        this.memories = request -> cairn.user(parameter(request, USER)
                .orElseThrow(() -> new IllegalArgumentException(
                        "Name the end user: .advisors(a -> a.param(CairnAdvisor.USER, id)).")));
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        ChatClientResponse response = chain.nextCall(withContext(request));
        record(request, text(response));
        return response;
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Mono.fromCallable(() -> withContext(request))
                .subscribeOn(Schedulers.boundedElastic())
                .flatMapMany(advised -> {
                    StringBuilder answer = new StringBuilder();
                    return chain.nextStream(advised)
                            .doOnNext(part -> answer.append(text(part)))
                            .concatWith(Mono.<ChatClientResponse>fromRunnable(() -> record(request, answer.toString()))
                                    .subscribeOn(Schedulers.boundedElastic()));
                });
    }

    @Override
    public String getName() {
        return "CairnAdvisor";
    }

    /**
     * Runs before the tool loop, so that it runs once per call, and before advisors that rewrite the user's message.
     */
    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE + 250;
    }

    private ChatClientRequest withContext(ChatClientRequest request) {
        String block = memories.apply(request).context(userText(request));
        if (block.isBlank()) {
            return request;
        }
        String system = Objects.toString(request.prompt().getSystemMessage().getText(), "");
        return request.mutate()
                .prompt(request.prompt().augmentSystemMessage((system + "\n\n" + block).strip()))
                .build();
    }

    private void record(ChatClientRequest request, String answer) {
        memories.apply(request)
                .record(
                        userText(request),
                        answer,
                        parameter(request, CONVERSATION).orElse(null));
    }

    private static String userText(ChatClientRequest request) {
        return Objects.toString(request.prompt().getUserMessage().getText(), "");
    }

    private static String text(ChatClientResponse response) {
        return Optional.ofNullable(response.chatResponse())
                .map(ChatResponse::getResult)
                .map(result -> result.getOutput().getText())
                .orElse("");
    }

    private static Optional<String> parameter(ChatClientRequest request, String name) {
        return Optional.ofNullable(request.context().get(name)).map(Object::toString);
    }
}
