import { type FileFormat, jsonList } from "../file-format.js";
import { biocDocument, COLLECTION } from "./document.js";

export const biocJson: FileFormat = ({ lose }) =>
  jsonList(
    `${JSON.stringify(COLLECTION).slice(0, -1)},"documents":[`,
    (document) => biocDocument(document, lose),
    "]}",
  );
