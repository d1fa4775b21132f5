openapi: 3.1.0
info: {title: Notes, version: "1"}
paths:
  /notes/{noteId}:
    get:
      operationId: getNote
      responses:
        "200": {description: The note.}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {description: Busy., content: {application/json: {schema: {properties: {error: {const: busy}}}}}}
    patch:
      operationId: updateNote
      responses:
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {description: Stale., content: {application/json: {schema: {properties: {error: {enum: [revision_mismatch]}}}}}}
components:
  responses:
    NotFound: {description: None., content: {application/json: {schema: {properties: {error: {enum: [not_found]}}}}}}
