# GAP's side of `make benchmark`: two words of BS(1,2), with 0 between them, compared as matrices.

images := [[[1, 1], [0, 1]], [[2, 0], [0, 1]]];;
images := Concatenation(List(Reversed(images), Inverse), [One(images[1])], images);;

AsMatrix := function(word)
    local product, letter;
    product := images[3];
    for letter in word do
        product := product * images[letter + 3];
    od;
    return product;
end;;

SetPrintFormattingStatus("*stdout*", false);

# A pipe gives its text in pieces.
input := InputTextFile("/dev/stdin");;
text := "";;
repeat
    piece := ReadLine(input);
    if piece <> fail then
        Append(text, piece);
    fi;
until piece = fail;

for line in SplitString(text, "\n") do
    question := List(SplitString(line, " "), Int);
    middle := Position(question, 0);
    left := question{[1 .. middle - 1]};
    right := question{[middle + 1 .. Length(question)]};
    start := Runtime();
    runs := 0;
    repeat
        equal := AsMatrix(left) = AsMatrix(right);
        runs := runs + 1;
    until Runtime() - start >= 50;
    Print(Float((Runtime() - start) / runs / 1000), " ", equal, "\n");
od;
QUIT_GAP(0);
