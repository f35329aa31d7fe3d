package dev.cairn.domain.identity;

import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.text.Labelled;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Converter;

/** Stores a {@link SpaceRole} as its lower-case label. */
@Converter(autoApply = true)
class SpaceRoleConverter implements AttributeConverter<SpaceRole, String> {
    @Override
    public String convertToDatabaseColumn(SpaceRole role) {
        return role.label();
    }

    @Override
    public SpaceRole convertToEntityAttribute(String label) {
        return Labelled.find(SpaceRole.class, label).orElseThrow();
    }
}
