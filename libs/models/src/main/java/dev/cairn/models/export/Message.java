package dev.cairn.models.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;

/** A protobuf message by field numbers. ONNX Runtime's jar has no classes for its schema, and few fields are needed. */
final class Message {
    private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

    Message with(int field, long value) {
        return add(field, Field.newBuilder().addVarint(value));
    }

    Message withFloat(int field, float value) {
        return add(field, Field.newBuilder().addFixed32(Float.floatToIntBits(value)));
    }

    Message with(int field, String value) {
        return add(field, Field.newBuilder().addLengthDelimited(ByteString.copyFromUtf8(value)));
    }

    Message with(int field, Message value) {
        return add(field, Field.newBuilder().addLengthDelimited(value.bytes()));
    }

    ByteString bytes() {
        return fields.build().toByteString();
    }

    private Message add(int field, Field.Builder value) {
        fields.mergeField(field, value.build());
        return this;
    }
}
