package dev.cairn.models.embedding;

import dev.cairn.models.export.NetworkOutput;
import dev.cairn.models.hub.ModelFolder;

/** The method that combines the vectors of a text's tokens into one vector. */
enum Pooling {
    FIRST_TOKEN,
    MEAN;

    static Pooling declaredIn(ModelFolder folder) {
        return folder.pooling().path("pooling_mode_cls_token").asBoolean() ? FIRST_TOKEN : MEAN;
    }

    NetworkOutput reads() {
        return this == FIRST_TOKEN ? NetworkOutput.FIRST_TOKEN : NetworkOutput.EVERY_TOKEN;
    }

    float[] apply(float[][] tokens) {
        return Vectors.normalised(
                switch (this) {
                    case FIRST_TOKEN -> tokens[0];
                    case MEAN -> Vectors.mean(tokens);
                });
    }
}
