package dev.cairn.models.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;

/**
 * Builds a protobuf message from field numbers and values, without a schema. ONNX Runtime's jar has no classes for the
 * ONNX schema, and only a few fields are needed.
 */
final class ProtobufMessage {
    private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

    ProtobufMessage with(int field, long value) {
        return add(field, Field.newBuilder().addVarint(value));
    }

    ProtobufMessage withFloat(int field, float value) {
        return add(field, Field.newBuilder().addFixed32(Float.floatToIntBits(value)));
    }

    ProtobufMessage with(int field, String value) {
        return add(field, Field.newBuilder().addLengthDelimited(ByteString.copyFromUtf8(value)));
    }

    ProtobufMessage with(int field, ProtobufMessage value) {
        return add(field, Field.newBuilder().addLengthDelimited(value.bytes()));
    }

    ByteString bytes() {
        return fields.build().toByteString();
    }

    private ProtobufMessage add(int field, Field.Builder value) {
        fields.mergeField(field, value.build());
        return this;
    }
}
