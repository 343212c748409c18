/** A part that the build packed into the page. The loader lends this to the program, which so needs no unpacker. */
declare function unpack(id: "program" | "library" | "licences"): Response;
