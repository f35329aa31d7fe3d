package dev.cairn.formats.transcript;

import dev.cairn.core.archive.Role;
import dev.cairn.core.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Writes a conversation as a host would, among that host's reasoning, repeats and injected context. */
record HostLog(TranscriptFormat adapter) {
    record Said(Role role, String content, Instant at) {
        static List<Said> of(List<LogTurn> turns) {
            return turns.stream()
                    .map(turn -> new Said(turn.role(), turn.content(), turn.at()))
                    .toList();
        }
    }

    List<String> lines(List<Said> conversation) {
        List<String> lines = new ArrayList<>(List.of(header().replace('\'', '"')));
        for (int number = 0; number < conversation.size(); number++) {
            Said said = conversation.get(number);
            for (String line : records(said.role()).lines().toList()) {
                lines.add(line.replace('\'', '"')
                        .replace("$ID", "m" + number)
                        .replace("$PARENT", number == 0 ? "null" : "\"m" + (number - 1) + "\"")
                        .replace("$ISO", said.at().toString())
                        .replace("$MS", String.valueOf(said.at().toEpochMilli()))
                        .replace("$TEXT", Json.write(said.content())));
            }
        }
        return lines;
    }

    private String header() {
        return switch (adapter) {
            case CLAUDE_CODE -> "{'type':'system','uuid':'h','sessionId':'s1','cwd':'/src/shop'}";
            case CODEX -> "{'type':'session_meta','payload':{'id':'s1','cwd':'/src/shop','source':'cli'}}";
            case KIMI_CODE -> "{'type':'config.update','cwd':'/src/shop'}";
            case PI -> "{'type':'session','version':3,'id':'s1','timestamp':'2026-01-01T00:00:00Z','cwd':'/src/shop'}";
            case DEEPSEEK_HARNESS -> "{'type':'session','id':'s1','createdAt':1767225600000,'cwd':'/src/shop'}";
            case GEMINI_CLI -> "{'sessionId':'s1','projectHash':'abc','kind':'main'}";
            case QWEN_CODE -> "{'type':'system','uuid':'h','sessionId':'s1','cwd':'/src/shop','systemPayload':{}}";
            case OPENCODE -> "{'info':{'id':'s1','directory':'/src/shop'},'messages':[]}";
            case JSON, TEXT, MARKDOWN -> throw new IllegalArgumentException(adapter + " is no host.");
        };
    }

    private String records(Role role) {
        String all = switch (adapter) {
            case CLAUDE_CODE -> """
                    {'type':'user','uuid':'x$ID','isMeta':true,'message':{'content':'NOISE'}}
                    {'type':'user','uuid':'c$ID','message':{'content':'<command-name>NOISE</command-name>'}}
                    {'type':'user','uuid':'$ID','timestamp':'$ISO','message':{'content':[{'type':'text','text':'<system-reminder>NOISE</system-reminder>'},{'type':'text','text':$TEXT}]}}
                    --
                    {'type':'assistant','uuid':'t$ID','message':{'id':'$ID','content':[{'type':'thinking','thinking':'NOISE'}]}}
                    {'type':'assistant','uuid':'$ID','timestamp':'$ISO','message':{'id':'$ID','content':[{'type':'text','text':$TEXT}]}}
                    {'type':'assistant','uuid':'s$ID','isSidechain':true,'message':{'content':'NOISE'}}
                    --
                    {'type':'assistant','uuid':'u$ID','message':{'content':[{'type':'tool_use','id':'$ID','name':'shell'}]}}
                    {'type':'user','uuid':'$ID','timestamp':'$ISO','toolUseResult':'NOISE','message':{'content':[{'type':'tool_result','tool_use_id':'$ID','content':$TEXT}]}}
                    """;
            case CODEX -> """
                    {'type':'response_item','payload':{'type':'message','role':'developer','content':[{'type':'input_text','text':'NOISE'}]}}
                    {'timestamp':'$ISO','type':'response_item','payload':{'type':'message','role':'user','content':[{'type':'input_text','text':'<environment_context>NOISE'},{'type':'input_text','text':$TEXT}]}}
                    {'type':'event_msg','payload':{'type':'user_message','message':$TEXT}}
                    --
                    {'type':'response_item','payload':{'type':'reasoning','summary':[{'text':'NOISE'}]}}
                    {'timestamp':'$ISO','type':'response_item','payload':{'type':'message','role':'assistant','content':[{'type':'output_text','text':$TEXT}]}}
                    {'type':'compacted','payload':{'replacement_history':[{'type':'message','role':'user','content':'NOISE'}]}}
                    --
                    {'type':'response_item','payload':{'type':'function_call','name':'shell','call_id':'$ID'}}
                    {'timestamp':'$ISO','type':'response_item','payload':{'type':'function_call_output','call_id':'$ID','output':$TEXT}}
                    """;
            case KIMI_CODE -> """
                    {'type':'turn.prompt','input':[{'type':'text','text':$TEXT}]}
                    {'type':'context.append_message','time':$MS,'message':{'role':'user','content':[{'type':'text','text':$TEXT}],'origin':{'kind':'user'}}}
                    {'type':'context.append_message','message':{'role':'user','content':'NOISE','origin':{'kind':'injection'}}}
                    --
                    {'type':'context.append_loop_event','event':{'type':'content.part','turnId':'$ID','part':{'type':'think','think':'NOISE'}}}
                    {'type':'context.append_loop_event','time':$MS,'event':{'type':'content.part','turnId':'$ID','part':{'type':'text','text':$TEXT}}}
                    --
                    {'type':'context.append_loop_event','event':{'type':'tool.call','toolCallId':'$ID','name':'shell'}}
                    {'type':'context.append_loop_event','time':$MS,'event':{'type':'tool.result','toolCallId':'$ID','result':{'output':$TEXT}}}
                    """;
            case PI -> """
                    {'type':'message','id':'$ID','parentId':$PARENT,'timestamp':'$ISO','message':{'role':'user','content':$TEXT}}
                    --
                    {'type':'message','id':'$ID','parentId':$PARENT,'timestamp':'$ISO','message':{'role':'assistant','content':[{'type':'thinking','thinking':'NOISE'},{'type':'text','text':$TEXT}]}}
                    --
                    {'type':'message','id':'$ID','parentId':$PARENT,'timestamp':'$ISO','message':{'role':'toolResult','toolName':'shell','content':[{'type':'text','text':$TEXT}]}}
                    """;
            case DEEPSEEK_HARNESS -> """
                    {'type':'user/message','time':$MS,'data':{'content':[{'type':'text','text':$TEXT}],'source':{'kind':'user'}}}
                    {'type':'user/message','data':{'content':'NOISE','source':{'kind':'plugin'}}}
                    --
                    {'type':'assistant/chunk','data':{'text':$TEXT}}
                    {'type':'assistant/message','time':$MS,'data':{'message':{'content':[{'type':'reasoning','text':'NOISE'},{'type':'text','text':$TEXT}]}}}
                    --
                    {'type':'tool/call','data':{'callId':'$ID','name':'shell'}}
                    {'type':'tool/result','time':$MS,'data':{'message':{'content':[{'toolCallId':'$ID','content':$TEXT}]}}}
                    """;
            case GEMINI_CLI -> """
                    {'id':'$ID','timestamp':'$ISO','type':'user','content':[{'text':$TEXT}]}
                    {'$set':{'lastUpdated':'$ISO'}}
                    --
                    {'id':'$ID','timestamp':'$ISO','type':'gemini','content':$TEXT,'thoughts':[{'description':'NOISE'}]}
                    {'id':'i$ID','type':'info','content':'NOISE'}
                    --
                    {'id':'$ID','timestamp':'$ISO','type':'gemini','content':'','toolCalls':[{'name':'shell'}]}
                    {'id':'$ID','timestamp':'$ISO','type':'gemini','content':'','toolCalls':[{'name':'shell','result':[{'functionResponse':{'response':{'output':$TEXT}}}]}]}
                    """;
            case QWEN_CODE -> """
                    {'type':'user','uuid':'n$ID','subtype':'notification','message':{'parts':[{'text':'NOISE'}]}}
                    {'type':'user','uuid':'$ID','timestamp':'$ISO','message':{'parts':[{'text':$TEXT}]}}
                    --
                    {'type':'assistant','uuid':'$ID','timestamp':'$ISO','message':{'parts':[{'text':'NOISE','thought':true},{'text':$TEXT}]}}
                    --
                    {'type':'assistant','uuid':'u$ID','message':{'parts':[{'functionCall':{'id':'$ID','name':'shell'}}]}}
                    {'type':'tool_result','uuid':'$ID','timestamp':'$ISO','message':{'parts':[{'functionResponse':{'id':'$ID','response':{'output':$TEXT}}}]}}
                    """;
            case OPENCODE -> """
                    {'info':{'id':'$ID','role':'user','time':{'created':$MS}},'parts':[{'type':'text','text':'NOISE','synthetic':true},{'type':'text','text':$TEXT}]}
                    --
                    {'info':{'id':'$ID','role':'assistant','time':{'created':$MS}},'parts':[{'type':'reasoning','text':'NOISE'},{'type':'text','text':$TEXT}]}
                    {'info':{'id':'s$ID','role':'assistant','summary':true},'parts':[{'type':'text','text':'NOISE'}]}
                    --
                    {'info':{'id':'$ID','role':'assistant','time':{'created':$MS}},'parts':[{'type':'tool','tool':'shell','state':{'status':'completed','output':$TEXT}}]}
                    """;
            case JSON, TEXT, MARKDOWN -> throw new IllegalArgumentException(adapter + " is no host.");
        };
        return all.split("--\n", -1)[
                List.of(Role.USER, Role.ASSISTANT, Role.TOOL).indexOf(role)];
    }
}
