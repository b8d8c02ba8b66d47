package io.mapjoin.ui.controls;

import io.mapjoin.i18n.Message;
import io.mapjoin.ui.model.UiText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.ResourceBundle;
import javafx.fxml.FXMLLoader;

/** Loads FXML views. In FXML, {@code text="%common.close"} refers to a message without arguments. */
public final class Fxml {
    private Fxml() {}

    /**
     * Loads the FXML file that has the simple name and package of {@code controller}'s class. The file must not declare
     * {@code fx:controller}.
     */
    @SuppressWarnings("TypeParameterUnusedInFormals") // The FXML file decides the type, as with FXMLLoader.load.
    public static <T> T loadView(Object controller) {
        Class<?> controllerClass = controller.getClass();
        FXMLLoader loader = new FXMLLoader(
                controllerClass.getResource(controllerClass.getSimpleName() + ".fxml"), new MessageBundle());
        loader.setController(controller);
        try {
            return loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class MessageBundle extends ResourceBundle {
        @Override
        protected Object handleGetObject(String key) {
            return UiText.of(key);
        }

        @Override
        public boolean containsKey(String key) {
            return Message.hasKey(key);
        }

        @Override
        public Enumeration<String> getKeys() {
            return Collections.emptyEnumeration();
        }
    }
}
