package read

// Extensions names the kinds of file that are read, for telling people. File itself goes by the content.
var Extensions = []string{".xlsx", ".ods", ".csv", ".ipynb", ".txt", ".md", ".docx"}
